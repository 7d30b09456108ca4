//! The `sizes` command: what a folder of small modules takes in all.

use std::path::Path;

use crate::table::{self, number, whole};
use crate::{Result, subject, tools};

pub fn run(folder: &Path) -> Result<()> {
    let files = tools::bitcode_files(folder)?;
    let (mut bitcode_total, mut irp_total) = (0.0, 0.0);
    for file in &files {
        let bitcode = tools::read(file)?;
        bitcode_total += bitcode.len() as f64;
        irp_total += subject::import(file, &bitcode)?.to_bytes()?.len() as f64;
    }
    let ratio = irp_total / bitcode_total;
    let mut row = [files.len() as f64, bitcode_total, irp_total].map(whole).to_vec();
    row.push(number(ratio));
    table::print("small", &["Modules", "`.bc`, bytes", "`.irp`, bytes", "Ratio"], &[row]);
    Ok(())
}
