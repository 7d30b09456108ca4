//! Named maps from types to constants.

use irpack::ir::*;
use irpack::{Module, Result};

use crate::support::*;

fn entries(module: &Module) -> Vec<String> {
    let line = |map: &AnnotationMap, (key, value): (TypeId, ConstId)| {
        format!("{}: {} = {}", map.name().escape_ascii(), module.display(key), module.display(value))
    };
    module.annotation_maps().flat_map(|map| map.iter().map(move |entry| line(map, entry))).collect()
}

#[test]
fn maps_are_created_changed_stored_and_removed() -> Result<()> {
    let mut m = new_module();
    let [one, two, three] = [1, 2, 3].map(|n| m.const_i32(n));
    let mut sizes = m.create_annotation_map("sizes")?;
    assert_eq!([sizes.put(TypeId::I64, one)?, sizes.put(TypeId::I8, one)?, sizes.put(TypeId::PTR, one)?], [None; 3]);
    assert_eq!(sizes.put(TypeId::I64, two)?, Some(one));
    assert_eq!(
        [sizes.remove(TypeId::I8), sizes.remove(TypeId::I8), sizes.get(TypeId::I64)],
        [Some(one), None, Some(two)]
    );
    refused(&mut m, "already an annotation map \"sizes\"", |m| m.create_annotation_map("sizes").map(drop));

    let mut map = AnnotationMap::new("other");
    map.put(TypeId::I8, one);
    assert!(m.store_annotation_map(map.clone())?.is_none());
    map.put(TypeId::I8, three);
    assert_eq!(m.store_annotation_map(map)?.unwrap().get(TypeId::I8), Some(one));
    m.annotation_map_mut("sizes").unwrap().put(TypeId::I1, three)?;
    m.create_annotation_map("gone")?;
    assert!(m.remove_annotation_map("gone").is_some() && m.annotation_map_mut("gone").is_none());
    let expected = ["other: i8 = i32 3", "sizes: i64 = i32 2", "sizes: ptr = i32 1", "sizes: i1 = i32 3"];
    always(&m, |m| assert_eq!(entries(m), expected));
    Ok(())
}

#[test]
fn annotations_follow_a_replaced_global_and_keep_it_alive() -> Result<()> {
    let mut m = new_module();
    let (old, new) = (m.add_variable("old", TypeId::I8)?, m.add_variable("new", TypeId::I8)?);
    let (inside, _equal) = (m.const_struct(&[old.into()])?, m.const_struct(&[new.into()])?);
    let mut map = m.create_annotation_map("map")?;
    map.put(TypeId::I8, old)?;
    map.put(TypeId::I16, inside)?;
    always(&m, |m| {
        let mut m = m.clone();
        let (old, new) = (id(&m, "old"), id(&m, "new"));
        refused(&mut m, "@old is still used by the annotation of i8", |m| m.erase_global(old));
        m.replace_global(old, new).unwrap();
        m.erase_global(old).unwrap();
        always(&m, |m| assert_eq!(entries(m), ["map: i8 = ptr @new", "map: i16 = { ptr } { ptr @new }"]));
        m.annotation_map_mut("map").unwrap().remove(TypeId::I8);
        refused(&mut m, "@new is still used by the annotation of i16", |m| m.erase_global(new));
        m.remove_annotation_map("map");
        m.erase_global(new).unwrap();
    });
    Ok(())
}

#[test]
fn a_map_with_an_erased_value_is_not_stored() -> Result<()> {
    let mut m = new_module();
    let (g, mut map) = (m.add_variable("g", TypeId::I8)?, AnnotationMap::new("map"));
    map.put(TypeId::I8, g);
    m.erase_global(g)?;
    refused(&mut m, "was erased", |m| m.store_annotation_map(map));
    m.create_annotation_map("map")?;
    refused(&mut m, "was erased", |m| m.annotation_map_mut("map").unwrap().put(TypeId::I8, g));
    Ok(())
}

#[test]
fn a_module_without_maps_pays_no_bytes() -> Result<()> {
    let mut m = new_module();
    let (plain, one) = ((m.to_bytes()?, m.to_bitcode()?), m.const_i32(1));
    m.create_annotation_map("map")?.put(TypeId::I8, one)?;
    assert!(m.to_bytes()?.len() > plain.0.len());
    m.remove_annotation_map("map");
    assert_eq!((m.to_bytes()?, m.to_bitcode()?), plain);
    Ok(())
}
