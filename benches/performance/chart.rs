//! The SVG chart of `compare`: irpack's cost as a share of LLVM's.

use crate::figures::geometric_mean;
use crate::report::{self, Ratio};
use crate::subject::Subject;
use crate::table::number;

/// Each is a label, a ratio, and whether that is a speed-up and not a size.
const BARS: &[(&str, Ratio, bool)] = &[
    ("File size", report::SIZE, false),
    ("Heap of a module", report::HEAP, false),
    ("Load .irp", report::LOAD, true),
    ("Save .irp", report::SAVE, true),
    ("Read one function", report::FUNCTION, true),
    ("Read bitcode", report::IMPORT, true),
    ("Write bitcode", report::EXPORT, true),
    ("Bitcode to text", report::TEXT, true),
    ("Read text", report::PARSE, true),
];

const WIDTH: usize = 720;
const TOP: usize = 68;
const ROW: usize = 28;
const LEFT: f64 = 156.0;
const TRACK: f64 = 400.0;

pub fn draw(subjects: &[Subject]) -> String {
    let measured = BARS.iter().filter_map(|&(label, ratio, is_speed_up)| {
        let values = ratio.values(subjects);
        Some((label, geometric_mean(&values)?, values, is_speed_up))
    });
    let bars: Vec<_> = measured.collect();
    let share = |value: f64, is_speed_up| if is_speed_up { 1.0 / value } else { value };
    let shares = bars.iter().flat_map(|bar| bar.2.iter().map(|&value| share(value, bar.3)));
    // LLVM's bar fills the track, unless irpack costs more somewhere.
    let whole = TRACK / shares.fold(1.0, f64::max);

    let (height, modules) = (TOP + ROW * bars.len() + 10, subjects.len());
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"
  font-family="Helvetica, Arial, DejaVu Sans, sans-serif" font-size="13" fill="#1f2328" role="img">
<title>irpack's time and size as a share of LLVM 22's</title>
<rect width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>
<text x="16" y="28" font-size="16" font-weight="bold">irpack (blue) beside LLVM 22 (grey), on one core</text>
<text x="16" y="48" fill="#59636e">Shorter is better. Bars are geometric means of {modules} modules, and dots are the modules.</text>
"##
    );
    for (row, (label, mean, values, is_speed_up)) in bars.into_iter().enumerate() {
        let top = TOP + ROW * row;
        let (middle, baseline, length) = (top + 9, top + 14, whole * share(mean, is_speed_up));
        let (label_end, note_start) = (LEFT - 10.0, LEFT + TRACK + 12.0);
        let (mean, unit) = (number(mean), if is_speed_up { "× as fast" } else { " of the size" });
        svg += &format!(
            r##"<text x="{label_end}" y="{baseline}" text-anchor="end">{label}</text>
<rect x="{LEFT}" y="{top}" width="{whole:.1}" height="18" fill="#e3e7eb"/>
<rect x="{LEFT}" y="{top}" width="{length:.1}" height="18" fill="#5b9bea"/>
<text x="{note_start}" y="{baseline}"><tspan font-weight="bold">{mean}</tspan>{unit}</text>
"##
        );
        for x in values.into_iter().map(|value| LEFT + whole * share(value, is_speed_up)) {
            svg += &format!("<circle cx=\"{x:.1}\" cy=\"{middle}\" r=\"2\" fill=\"#12315c\"/>\n");
        }
    }
    svg + "</svg>\n"
}
