//! `Serialize` and `Deserialize` for a module: named fields in a readable format, `.irp` bytes in a binary one.
//!
//! spec/json.md defines the readable form.

#[cfg(feature = "json")]
mod json;
mod numbering;
mod read;
mod read_fields;
mod spelling;
mod tape;
mod write;
mod write_fields;

use serde::de::{Deserialize, Deserializer, Error as _};
use serde::ser::{Error as _, Serialize, Serializer};

use crate::limits::Budget;
use crate::{Limits, Module};

/// A readable format gets named fields, as in [`to_json`](Module::to_json); a binary one gets the `.irp` bytes.
impl Serialize for Module {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write::Writer::new(&*self.packed().map_err(S::Error::custom)?).serialize(serializer)
    }
}

/// Checks all that loading checks, under the default [`Limits`].
impl<'de> Deserialize<'de> for Module {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let budget = Budget::new(Limits::default(), u64::MAX);
        let mut tape = tape::Tape::new(&budget);
        tape.record(deserializer)?;
        read::module(&tape).map_err(D::Error::custom)
    }
}
