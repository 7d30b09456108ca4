//! Attribute sets and lists are read in any form, and held in one.

use irpack::{ExtractOptions, Module, Reader, Result};

/// It has an empty set; a set out of order, with a name twice and a key twice; an empty list; a list of only the
/// empty set; and a list that ends in nothing.
const JSON: &[u8] = include_bytes!("fixtures/loose-attributes.json");
/// The same, as irpack 0.1.0 stored it.
const STORED: &[u8] = include_bytes!("fixtures/loose-attributes.irp");

#[test]
fn empty_unsorted_and_repeated_attributes_get_their_one_form() -> Result<()> {
    for module in [Module::from_json(JSON)?, Module::from_bytes(STORED)?] {
        module.verify()?;
        let text = module.to_string();
        let lines = [
            "@g = external global i8",
            "declare void @f(ptr nonnull, ptr noalias) #0",
            "declare void @h(ptr nonnull)",
            "define void @i() {",
            "  call void @h(ptr null)",
            r#"attributes #0 = { cold nounwind "a"="1" "b"="2" }"#,
        ];
        assert!(lines.iter().all(|line| text.lines().any(|found| found == *line)), "{text}");
        assert!(Module::from_bitcode(&module.to_bitcode()?)? == module);
        assert!(Module::from_bytes(&module.to_bytes()?)? == module);
    }
    let part = Reader::new(STORED)?.extract(&["i"], &ExtractOptions::default())?;
    assert!(Module::from_bitcode(&part.to_bitcode()?)? == part);
    Ok(())
}
