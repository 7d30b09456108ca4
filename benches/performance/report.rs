//! The tables of `compare`.

use crate::figures::geometric_mean;
use crate::operations::EXTRA_ANNOTATIONS;
use crate::subject::Subject;
use crate::table::{self, ABSENT, number, whole};

/// One figure divided by another.
#[derive(Clone, Copy)]
pub struct Ratio(pub &'static str, pub &'static str);

pub const SIZE: Ratio = Ratio("irp.bytes", "bc.bytes");
pub const HEAP: Ratio = Ratio("load.held", "llvm.read.held");
pub const LOAD: Ratio = Ratio("llvm.read.ms", "load.ms");
pub const SAVE: Ratio = Ratio("llvm.write.ms", "save.ms");
pub const IMPORT: Ratio = Ratio("llvm.read.ms", "import.ms");
pub const EXPORT: Ratio = Ratio("llvm.write.ms", "export.ms");
pub const EXACT: Ratio = Ratio("llvm.write.ms", "exact.ms");
pub const EXACT_SIZE: Ratio = Ratio("exact.bytes", "bc.bytes");
pub const FUNCTION: Ratio = Ratio("llvm.function.ms", "function.ms");
pub const TEXT: Ratio = Ratio("llvm.text.ms", "text.ms");
pub const PARSE: Ratio = Ratio("llvm.parse.ms", "parse.ms");
const PARSE_HEAP: Ratio = Ratio("parse.peak", "load.held");
const LOWER: Ratio = Ratio("lower.ms", "llvm.both.ms");
const SIZE_TO_ZSTD: Ratio = Ratio("irp.bytes", "zstd.bytes");
const EXPORT_SIZE: Ratio = Ratio("export.bytes", "llvm.write.bytes");
const BEST_SIZE: Ratio = Ratio("best.bytes", "bc.bytes");
const BEST_LOAD: Ratio = Ratio("load_best.ms", "llvm.read.ms");
const BITCODE_FUNCTION: Ratio = Ratio("llvm.function.ms", "bc_function.ms");
const ON_TWO_THREADS: [(&str, Ratio); 6] = [
    ("Load", Ratio("load.ms", "two.load.ms")),
    ("Import", Ratio("import.ms", "two.import.ms")),
    ("Export", Ratio("export.ms", "two.export.ms")),
    ("Print", Ratio("dump.ms", "two.dump.ms")),
    ("Parse", Ratio("parse.ms", "two.parse.ms")),
    ("Verify", Ratio("verify.ms", "two.verify.ms")),
];

impl Ratio {
    /// For each module that has both figures.
    pub fn values(self, subjects: &[Subject]) -> Vec<f64> {
        subjects.iter().filter_map(|subject| subject.figures.ratio(self.0, self.1)).collect()
    }
}

/// How the modules' ratios become one figure.
type Summary = fn(&[f64]) -> Option<f64>;

const MEAN: Summary = geometric_mean;
const LEAST: Summary = |values| values.iter().copied().reduce(f64::min);
const MOST: Summary = |values| values.iter().copied().reduce(f64::max);

const HEADLINES: &[(&str, &str, Ratio, Summary)] = &[
    ("`.irp` size", "the `.bc`", SIZE, MEAN),
    ("`.irp` size, worst module", "`zstd -19` of the `.bc`", SIZE_TO_ZSTD, MOST),
    ("`.irp` size with `--best`", "the `.bc`", BEST_SIZE, MEAN),
    ("Time to load that", "LLVM's reader", BEST_LOAD, MEAN),
    ("`from_bytes` speed", "LLVM's reader", LOAD, MEAN),
    ("`from_bytes` speed, worst module", "LLVM's reader", LOAD, LEAST),
    ("`to_bytes` speed", "LLVM's writer", SAVE, MEAN),
    ("`from_bitcode` speed", "LLVM's reader", IMPORT, MEAN),
    ("`to_bitcode` speed", "LLVM's writer", EXPORT, MEAN),
    ("`to_bitcode` output size", "LLVM's writer", EXPORT_SIZE, MEAN),
    ("Size that exact bytes add", "the `.bc`", EXACT_SIZE, MEAN),
    ("`to_bitcode` speed, exact bytes", "LLVM's writer", EXACT, MEAN),
    ("Time to read, lower to LLVM 14 and write", "LLVM's reader and writer", LOWER, MEAN),
    ("`Reader` speed, one function of an `.irp`", "LLVM's lazy load", FUNCTION, MEAN),
    ("`Reader` speed, one function of a `.bc`", "LLVM's lazy load", BITCODE_FUNCTION, MEAN),
    ("Heap of a loaded module", "LLVM's", HEAP, MEAN),
    ("Bitcode to text, speed", "`llvm-dis-22`", TEXT, MEAN),
    ("`from_text` speed", "LLVM's parser", PARSE, MEAN),
];

#[derive(Clone, Copy)]
enum Column {
    Whole(&'static str),
    /// A figure, and the factor that gives it the heading's unit.
    Scaled(&'static str, f64),
    /// It has a geometric mean.
    Quotient(Ratio, f64),
}

const fn ms(figure: &'static str) -> Column {
    Column::Scaled(figure, 1.0)
}

const fn ratio(ratio: Ratio) -> Column {
    Column::Quotient(ratio, 1.0)
}

pub fn print(subjects: &[Subject]) {
    use Column::{Quotient, Scaled, Whole};

    print_headlines(subjects);
    let print = |name, columns: &[(&str, Column)]| print_modules(name, columns, subjects);
    print(
        "size",
        &[
            ("`.bc`, bytes", Whole("bc.bytes")),
            ("`.irp`, bytes", Whole("irp.bytes")),
            ("`.irp` / `.bc`", ratio(SIZE)),
            ("`--best` / `.bc`", ratio(BEST_SIZE)),
            ("`zstd -19` / `.bc`", ratio(Ratio("zstd.bytes", "bc.bytes"))),
            ("`to_bitcode` / LLVM's writer", ratio(EXPORT_SIZE)),
        ],
    );
    print(
        "read",
        &[
            ("LLVM, ms", ms("llvm.read.ms")),
            ("`from_bytes`, ms", ms("load.ms")),
            ("Speed-up", ratio(LOAD)),
            ("`from_bitcode`, ms", ms("import.ms")),
            ("Speed-up", ratio(IMPORT)),
        ],
    );
    print(
        "write",
        &[
            ("LLVM, ms", ms("llvm.write.ms")),
            ("`to_bytes`, ms", ms("save.ms")),
            ("Speed-up", ratio(SAVE)),
            ("`to_bitcode`, ms", ms("export.ms")),
            ("Speed-up", ratio(EXPORT)),
        ],
    );
    print_lowering(subjects);
    let pairs = [
        ("function", ["LLVM, ms", "`Reader`, ms", "Speed-up"], FUNCTION),
        ("bc-function", ["LLVM, ms", "`Reader`, ms", "Speed-up"], BITCODE_FUNCTION),
        ("text", ["`llvm-dis-22`, ms", "irpack, ms", "Speed-up"], TEXT),
        ("scan", ["`llvm-bitcode` scan, ms", "`from_bitcode`, ms", "Scan / import"], Ratio("scan.ms", "import.ms")),
    ];
    for (name, [above, below, quotient], pair) in pairs {
        print(name, &[(above, ms(pair.0)), (below, ms(pair.1)), (quotient, ratio(pair))]);
    }
    print("threads", &ON_TWO_THREADS.map(|(name, pair)| (name, ratio(pair))));
    print_parsing(subjects);
    print(
        "heap",
        &[("LLVM, MB", Scaled(HEAP.1, 1e-6)), ("irpack, MB", Scaled(HEAP.0, 1e-6)), ("irpack / LLVM", ratio(HEAP))],
    );
    print(
        "edit",
        &[
            ("First edit, ms", ms("first_edit.ms")),
            ("First edit / `from_bytes`", ratio(Ratio("first_edit.ms", "load.ms"))),
            ("Next edit, µs", Scaled("next_edit.ms", 1e3)),
            ("First `users`, ms", ms("first_users.ms")),
            ("Next `users`, µs", Scaled("next_users.ms", 1e3)),
        ],
    );
    print(
        "annotations",
        &[
            ("Values", Whole("values")),
            ("Entries", Whole("annotations")),
            ("All values, ms", ms("get.ms")),
            ("One `get`, ns", Quotient(Ratio("get.ms", "values"), 1e6)),
            (
                &format!("With {} more entries, ns", whole(EXTRA_ANNOTATIONS as f64)),
                Quotient(Ratio("get_large.ms", "values"), 1e6),
            ),
        ],
    );
}

pub fn print_parsing(subjects: &[Subject]) {
    let columns = [
        ("Text, MB", Column::Scaled("ll.bytes", 1e-6)),
        ("LLVM, ms", ms(PARSE.0)),
        ("`from_text`, ms", ms(PARSE.1)),
        ("Speed-up", ratio(PARSE)),
        ("Peak heap, MB", Column::Scaled(PARSE_HEAP.0, 1e-6)),
        ("Peak / loaded module", ratio(PARSE_HEAP)),
    ];
    print_modules("parse", &columns, subjects);
}

pub fn print_lowering(subjects: &[Subject]) {
    let columns = [("LLVM, ms", ms(LOWER.1)), ("irpack, ms", ms(LOWER.0)), ("irpack / LLVM", ratio(LOWER))];
    print_modules("lower", &columns, subjects);
}

fn print_headlines(subjects: &[Subject]) {
    let row = |&(measure, against, ratio, summary): &(&str, &str, Ratio, Summary)| {
        vec![measure.into(), against.into(), summary(&ratio.values(subjects)).map_or(ABSENT.into(), number)]
    };
    let rows: Vec<_> = HEADLINES.iter().map(row).collect();
    table::print("headlines", &["Measure", "Against", "Ratio"], &rows);
}

fn print_modules(name: &str, columns: &[(&str, Column)], subjects: &[Subject]) {
    let cell = |subject: &Subject, column| match column {
        Column::Whole(figure) => subject.figures.get(figure).map(whole),
        Column::Scaled(figure, unit) => subject.figures.get(figure).map(|value| number(value * unit)),
        Column::Quotient(ratio, unit) => subject.figures.ratio(ratio.0, ratio.1).map(|value| number(value * unit)),
    };
    let mean = |column| match column {
        Column::Quotient(ratio, unit) => geometric_mean(&ratio.values(subjects)).map(|mean| number(mean * unit)),
        _ => Some(String::new()),
    };
    let row = |label: &str, cell: &dyn Fn(Column) -> Option<String>| {
        let cells = columns.iter().map(|&(_, column)| cell(column).unwrap_or_else(|| ABSENT.into()));
        [label.to_owned()].into_iter().chain(cells).collect()
    };
    let mut rows: Vec<_> = subjects.iter().map(|subject| row(&subject.name, &|column| cell(subject, column))).collect();
    rows.push(row("Geometric mean", &mean));
    let headings: Vec<&str> = ["Module"].into_iter().chain(columns.iter().map(|column| column.0)).collect();
    table::print(name, &headings, &rows);
}
