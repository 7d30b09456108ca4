//! `Serialize` and `Deserialize` for a module: named fields in a readable format, `.irp` bytes in a binary one.
//!
//! spec/json.md defines the readable form.

#[cfg(feature = "json")]
mod json;
mod numbering;
mod read;
mod read_fields;
mod spelling;
mod summary;
mod tape;
mod write;
mod write_fields;

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Error as _, SeqAccess, Visitor};
use serde::ser::{Error as _, Serialize, Serializer};

use crate::limits::Budget;
use crate::{Limits, Module};

/// A readable format gets named fields, as `to_json` writes them; a binary one gets the `.irp` bytes.
impl Serialize for Module {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_bytes(&self.to_bytes().map_err(S::Error::custom)?);
        }
        write::Writer::new(&*self.packed().map_err(S::Error::custom)?).serialize(serializer)
    }
}

/// Checks all that loading checks, under the default [`Limits`].
impl<'de> Deserialize<'de> for Module {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return deserializer.deserialize_byte_buf(IrpVisitor);
        }
        let budget = Budget::new(Limits::default(), u64::MAX);
        let mut tape = tape::Tape::new(&budget);
        tape.record(deserializer)?;
        read::module(&tape).map_err(D::Error::custom)
    }
}

struct IrpVisitor;

impl<'de> Visitor<'de> for IrpVisitor {
    type Value = Module;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of an .irp file")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Module, E> {
        Module::from_bytes(bytes).map_err(E::custom)
    }

    /// For formats that have no bytes but a list of them.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Module, A::Error> {
        let bytes: Vec<u8> = std::iter::from_fn(|| list.next_element::<u8>().transpose()).collect::<Result<_, _>>()?;
        self.visit_bytes(&bytes)
    }
}
