//! Printing many items on several threads, in their order and within bounded memory.

use super::printer::Printer;
use crate::parallel::{Workers, runs};

const LINES_PER_RUN: usize = 1024;
const RUNS_PER_THREAD: usize = 8;
/// A run with more text than this is printed by the caller's thread, straight to the sink.
const MOST_BYTES: usize = 4 << 20;

impl<'m> Printer<'m, '_> {
    fn each<T>(&mut self, items: &[T], write: &impl Fn(&mut Printer<'m, '_>, &T)) {
        for item in items {
            if !self.out.proceed() {
                return;
            }
            write(self, item);
        }
    }

    /// Writes each item, which has about so many `lines`. One wave of runs is made while the last goes to the sink.
    pub(super) fn shared_out<T: Sync>(
        &mut self,
        workers: Workers,
        items: &[T],
        lines: impl Fn(&T) -> usize,
        write: impl Fn(&mut Printer<'m, '_>, &T) + Sync,
    ) {
        if workers.threads() == 1 {
            return self.each(items, &write);
        }
        let numbering = self.numbering;
        let text_of = |run: &[T]| {
            let mut text = Vec::with_capacity(128 * LINES_PER_RUN);
            let mut sink = |piece: &[u8]| {
                text.extend_from_slice(piece);
                text.len() <= MOST_BYTES
            };
            let mut printer = Printer::new(numbering, &mut sink);
            printer.each(run, &write);
            let is_whole = printer.out.flush();
            is_whole.then_some(text)
        };
        let (runs, mut made) = (runs(items, LINES_PER_RUN, lines), Vec::<(&[T], Option<Vec<u8>>)>::new());
        for wave in runs.chunks(RUNS_PER_THREAD * workers.threads()).chain([&[][..]]) {
            let pass_on = || {
                for (run, text) in made {
                    match text {
                        Some(text) => self.out.pass_on(&text),
                        None => self.each(run, &write),
                    }
                }
            };
            made = workers.overlap(pass_on, || workers.each(wave.to_vec(), |run| (run, text_of(run)))).1;
            if !self.out.proceed() {
                return;
            }
        }
    }
}
