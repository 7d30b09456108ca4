//! Pairing the modules of two folders, archives or other files with several.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use crate::failure::Outcome;
use crate::input::{Input, Loader, Unit};
use crate::names::without_hashes;
use crate::text::path_label;
use crate::tree::files_with_modules;

/// Is given each member's name, and its module on each side that has it.
pub type Visit<'a> = &'a mut dyn FnMut(&str, [Option<&Unit>; 2]) -> Outcome;

pub struct Members<'a> {
    pub loader: &'a Loader<'a>,
    pub ignores_hashes: bool,
}

/// The name without its extension, so that `a.o` is paired with `a.irp`.
fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(name, |(stem, _)| stem)
}

impl Members<'_> {
    /// Pairs positions by name, then by stem, and then without hashes. Equal names are paired in their order.
    fn pairs(&self, names: [&[String]; 2]) -> Vec<[Option<usize>; 2]> {
        let keys: [fn(&str) -> String; 3] =
            [str::to_owned, |name| stem(name).into(), |name| without_hashes(stem(name)).into()];
        let (mut partners, mut is_taken) = (vec![None; names[0].len()], vec![false; names[1].len()]);
        for key in &keys[..if self.ignores_hashes { 3 } else { 2 }] {
            let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
            (0..is_taken.len())
                .filter(|&new| !is_taken[new])
                .for_each(|new| waiting.entry(key(&names[1][new])).or_default().push_back(new));
            for (name, partner) in names[0].iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
                *partner = waiting.get_mut(&key(name)).and_then(VecDeque::pop_front);
                partner.iter().for_each(|&new| is_taken[new] = true);
            }
        }
        let added = (0..is_taken.len()).filter(|&new| !is_taken[new]).map(|new| [None, Some(new)]);
        partners.into_iter().enumerate().map(|(old, new)| [Some(old), new]).chain(added).collect()
    }

    /// Only one pair of files is in memory at a time.
    pub fn of_folders(&self, folders: [&Path; 2], visit: Visit) -> Outcome {
        let files = [self.files(folders[0])?, self.files(folders[1])?];
        let names = files.each_ref().map(|files| Vec::from_iter(files.iter().map(|file| file.1.clone())));
        for pair in self.pairs([&names[0], &names[1]]) {
            let file = |side: usize| pair[side].map(|position| &files[side][position]);
            let read = |side: usize| file(side).map(|(path, _)| Input::read(path)).transpose();
            let name = file(0).or(file(1)).map_or("", |file| &file.1);
            let outcome = read(0).and_then(|old| Ok([old, read(1)?])).and_then(|inputs| {
                let units = inputs
                    .each_ref()
                    .map(|input| input.iter().flat_map(|input| self.loader.units_or_only(input)).collect());
                let [old, new]: [Outcome<Vec<Unit>>; 2] = units;
                let units = [old?, new?];
                if units.iter().all(|units| units.len() <= 1) {
                    return visit(name, units.each_ref().map(|units| units.first()));
                }
                self.of_units(units.map(named), &mut |member, units| visit(&format!("{name}({member})"), units))
            });
            self.loader.console.survive(outcome)?;
        }
        Ok(())
    }

    /// The files of a folder, each with its path within that.
    pub fn files(&self, folder: &Path) -> Outcome<Vec<(PathBuf, String)>> {
        let with_name = |path: PathBuf| {
            let name = path_label(path.strip_prefix(folder).unwrap_or(&path));
            (path, name)
        };
        Ok(files_with_modules(folder, self.loader.console)?.into_iter().map(with_name).collect())
    }

    pub fn of_units(&self, units: [Vec<(String, Unit)>; 2], visit: Visit) -> Outcome {
        let names = units.each_ref().map(|units| Vec::from_iter(units.iter().map(|unit| unit.0.clone())));
        for pair in self.pairs([&names[0], &names[1]]) {
            let members = [0, 1].map(|side| pair[side].map(|position| &units[side][position]));
            let name = members[0].or(members[1]).map_or("", |member| &member.0);
            self.loader.console.survive(visit(name, members.map(|member| Some(&member?.1))))?;
        }
        Ok(())
    }
}

/// The modules of one file, each with the name of its member or else its number.
pub fn named(units: Vec<Unit>) -> Vec<(String, Unit)> {
    units
        .into_iter()
        .map(|unit| (unit.member().map_or_else(|| (unit.position + 1).to_string(), String::from), unit))
        .collect()
}
