//! The command line and its help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use irpack::summary::SummaryKind;
use irpack::{Limits, Release};

use crate::output::Format;
use crate::stats::Grouping;

/// Converts, inspects and checks LLVM IR modules, without LLVM
///
/// An input is an .irp file, LLVM bitcode or text, an object file, archive or pack with bitcode in it, or irpack's
/// JSON. It is recognised by its content. `-` is standard input or output.
#[derive(Parser)]
#[command(
    name = "irpack",
    bin_name = "irpack",
    version,
    after_help = "Examples:
  irpack convert app.bc -o app.irp
  irpack dump app.irp --function main
  irpack stats libfoo.rlib
  irpack diff old.irp new.bc

Exit status: 0 for success, 1 for bad input or a failed check, 2 for wrong usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Convert modules to .irp, LLVM bitcode, LLVM text or JSON
    #[command(after_help = "Examples:
  irpack convert app.bc -o app.irp
  irpack convert app.irp -o app.bc
  irpack convert test.ll --from-llvm 15 -o test.bc
  irpack convert kernel.bc --llvm 7 -o kernel-7.bc
  irpack convert libfoo.a *.o -o modules/
  clang -c -emit-llvm app.c -o - | irpack convert - --to json -o - | jq .")]
    Convert(Convert),
    /// Print a module as LLVM text, or the blocks of its file
    #[command(after_help = "Examples:
  irpack dump app.irp
  irpack dump app.irp --function main
  irpack dump damaged.irp --blocks")]
    Dump(Dump),
    /// Show what a module holds and why it is large
    #[command(after_help = "Examples:
  irpack stats app.irp
  irpack stats build/ --by generic,file --top 20
  irpack stats new/ --since old/ --by namespace
  irpack stats libfoo.rlib --html size.html
  irpack stats app.bc --json | jq .counts.instructions")]
    Stats(Stats),
    /// List the globals
    #[command(after_help = "Examples:
  irpack symbols libfoo.rlib --demangle
  irpack symbols app.o --undefined-only
  irpack symbols app.irp --json | jq -r '.symbols[] | select(.defined | not) | .name'")]
    Symbols(Symbols),
    /// List the annotation maps, one line for each entry
    #[command(after_help = "Examples:
  irpack annotations gc.irp")]
    Annotations(Report),
    /// Check the rules of LLVM IR; exit with 1 if one is broken
    #[command(after_help = "Examples:
  irpack verify app.irp
  irpack verify --quiet *.bc")]
    Verify(Verify),
    /// Show how two modules differ, whatever their numbering; exit with 1 if they do
    #[command(after_help = "Examples:
  irpack diff old.irp new.bc
  irpack diff old.bc new.bc --ignore-debug-info -C -f parser::parse
  irpack diff old/ new/ --ignore-debug-info --ignore-hashes --count")]
    Diff(Diff),
    /// Copy globals, with what they need, into a module of their own, or delete them
    #[command(after_help = "Examples:
  irpack extract app.irp --function main -o main.irp
  irpack extract app.bc --regex '^leveldb::log::' --recursive -o log.bc
  irpack extract app.bc --global table --delete -o rest.bc
  irpack extract app.irp -f parse -f lex --declare-locals -o parser.ll")]
    Extract(Extract),
    /// Link modules into one, as llvm-link does
    #[command(after_help = "Examples:
  irpack link *.o libfoo.a -o app.bc
  irpack link *.o --keep main --remove-unreachable -o app.bc
  irpack link kernel.bc libdevice.10.bc --only-needed --internalize -o kernel.bc")]
    Link(Link),
    /// Convert modules and remove their debug info
    #[command(after_help = "Examples:
  irpack strip app.irp -o small.irp
  irpack strip app.bc -o app.bc
  irpack strip libfoo.a -o libfoo.a")]
    Strip(Convert),
    /// Put files and folders into one pack, from which each comes back byte for byte
    #[command(after_help = "Examples:
  irpack pack build/ -o build.irpk
  irpack pack *.o libfoo.a --best -o release.irpk")]
    Pack(Pack),
    /// Take files out of a pack, or list them
    #[command(after_help = "Examples:
  irpack unpack build.irpk -o restored/
  irpack unpack build.irpk build/main.o -o restored/
  irpack unpack build.irpk --list
  irpack unpack build.irpk --list --defining main")]
    Unpack(Unpack),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  irpack completions bash > ~/.local/share/bash-completion/completions/irpack
  irpack completions fish > ~/.config/fish/completions/irpack.fish")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Convert {
    /// The files to read
    #[arg(required = true, value_name = "IN")]
    pub inputs: Vec<PathBuf>,
    /// The file to write or, for several modules, the folder
    #[arg(short, long, value_name = "OUT", required = false, required_unless_present = "check")]
    #[arg(default_value_if("check", "true", "-"))]
    pub output: PathBuf,
    /// The format to write [default: by OUT's extension; irp in a folder]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// Also keep in the .irp what gives IN back byte for byte, as a later conversion to .bc then does
    #[arg(long)]
    pub exact: bool,
    /// Make the .irp about 30% smaller, and tens of times slower to write and to load
    #[arg(long)]
    pub best: bool,
    /// The LTO summary to write, computed from the IR unless IN has one of this kind [default: the kind that IN has]
    #[arg(long, value_name = "KIND", conflicts_with = "exact")]
    pub summary: Option<SummaryChoice>,
    /// Give a name to each global that has none, as ThinLTO needs
    #[arg(long, conflicts_with = "exact")]
    pub name_globals: bool,
    /// The release of LLVM to write for, older or newer [default: that of IN]
    #[arg(long, value_name = "N", value_parser = parse_release, conflicts_with = "exact")]
    pub llvm: Option<Release>,
    /// Write typed pointers for LLVM 15 or 16, as is always done for older releases
    #[arg(long, requires = "llvm")]
    pub typed_pointers: bool,
    /// Fail if --llvm would lose anything, even a hint
    #[arg(long, requires = "llvm")]
    pub strict: bool,
    /// List what --llvm would lose or refuse, and write nothing
    #[arg(long, requires = "llvm")]
    pub check: bool,
    /// Print each module's sizes, time and losses as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SummaryChoice {
    /// For ThinLTO, with a module hash
    Thin,
    /// For full LTO
    Full,
    /// No summary and no hash; those of IN are not even read
    None,
}

impl SummaryChoice {
    pub fn kind(self) -> Option<SummaryKind> {
        match self {
            Self::Thin => Some(SummaryKind::Thin),
            Self::Full => Some(SummaryKind::Full),
            Self::None => None,
        }
    }
}

#[derive(Args)]
pub struct Pack {
    /// The files and folders. A relative path is kept; of one that is absolute or has `..`, the last part is
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The pack to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Make it about 30% smaller, and several times slower to pack and to unpack
    #[arg(long)]
    pub best: bool,
    /// Print the counts and sizes as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Unpack {
    /// The pack to read
    pub file: PathBuf,
    /// The paths of the files or folders to take out [default: all]
    #[arg(value_name = "MEMBER")]
    pub members: Vec<PathBuf>,
    /// The folder to write into or, for one file, `-`
    #[arg(short, long, value_name = "DIR", required_unless_present = "list", conflicts_with = "list")]
    pub output: Option<PathBuf>,
    /// List the members, and write nothing
    #[arg(short, long)]
    pub list: bool,
    /// Only the members that define this symbol
    #[arg(long, value_name = "SYMBOL", conflicts_with = "members")]
    pub defining: Option<String>,
    /// Print each member that is listed as a line of JSON, or the counts of those written
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Dump {
    /// The file to read
    pub file: PathBuf,
    /// Print only this function; may be repeated
    #[arg(short, long = "function", value_name = "NAME", conflicts_with = "blocks")]
    pub functions: Vec<String>,
    /// List the file's blocks, as far as they can be read
    #[arg(long, conflicts_with = "module")]
    pub blocks: bool,
    /// Print the module, the functions or the blocks as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Report {
    /// The files to read
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one line of JSON for each module
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    pub report: Report,
    /// Add up all the files and folders by these groups [default with --since or --html: all of them]
    #[arg(long, value_name = "GROUPING", value_delimiter = ',')]
    pub by: Vec<Grouping>,
    /// Show the change since this file or folder; may be repeated
    #[arg(long, value_name = "OLD")]
    pub since: Vec<PathBuf>,
    /// Write the groups as a page, with a treemap and a table
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// How many of the largest functions or groups to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub top: usize,
    /// Demangle Rust and Itanium C++ names, as groups always do
    #[arg(short = 'C', long)]
    pub demangle: bool,
}

#[derive(Args)]
pub struct Symbols {
    #[command(flatten)]
    pub report: Report,
    /// List only the symbols that an object file would define
    #[arg(short = 'U', long, conflicts_with = "undefined_only")]
    pub defined_only: bool,
    /// List only the symbols that an object file would need from others
    #[arg(short, long)]
    pub undefined_only: bool,
    /// List only the symbols that other object files would see
    #[arg(short = 'g', long)]
    pub extern_only: bool,
    /// Show the bytes of each variable and the instructions of each function
    #[arg(short = 'S', long, alias = "print-size")]
    pub size: bool,
    /// Demangle Rust and Itanium C++ names
    #[arg(short = 'C', long)]
    pub demangle: bool,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub report: Report,
    /// Also list what LLVM accepts only by dropping or renaming it
    #[arg(short, long)]
    pub warnings: bool,
}

#[derive(Args)]
pub struct Diff {
    /// The old module, archive or folder
    pub a: PathBuf,
    /// The new module, archive or folder
    pub b: PathBuf,
    /// Ignore debug info, and the other places in the source that a compiler writes down
    #[arg(long)]
    pub ignore_debug_info: bool,
    /// Ignore the hashes in Rust's and ThinLTO's names, the names of private globals, and the order of globals
    #[arg(long)]
    pub ignore_hashes: bool,
    #[command(flatten)]
    pub choice: Choice,
    /// Demangle Rust and Itanium C++ names
    #[arg(short = 'C', long)]
    pub demangle: bool,
    /// Name what differs, without showing how
    #[arg(long)]
    pub brief: bool,
    /// Count the lines added and removed, without showing them
    #[arg(long, conflicts_with = "brief")]
    pub count: bool,
    /// Print the differences as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Choice {
    /// Choose a function by its symbol or its demangled name; may be repeated
    #[arg(short, long = "function", value_name = "NAME")]
    pub functions: Vec<String>,
    /// The same for a global of any kind: also a variable, an alias or an ifunc
    #[arg(short, long = "global", value_name = "NAME")]
    pub globals: Vec<String>,
    /// Choose each global whose symbol or demangled name has a match; may be repeated
    #[arg(short = 'e', long = "regex", value_name = "PATTERN")]
    pub patterns: Vec<String>,
}

#[derive(Args)]
pub struct Extract {
    /// The file to read
    pub file: PathBuf,
    #[command(flatten)]
    pub choice: Choice,
    /// Also copy all that the chosen globals call or use, however indirectly
    #[arg(short, long, conflicts_with_all = ["declare_locals", "delete"])]
    pub recursive: bool,
    /// Only declare the internal and private globals that the chosen ones use
    #[arg(long, conflicts_with = "delete")]
    pub declare_locals: bool,
    /// Write all but the chosen definitions
    #[arg(long)]
    pub delete: bool,
    /// The file to write
    #[arg(short, long, value_name = "OUT", requires = "Choice")]
    pub output: PathBuf,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// Print the chosen names and the output's size as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Link {
    /// The files to link, in order
    #[arg(required = true, value_name = "IN")]
    pub inputs: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// Take from each input after the first only what those before it use
    #[arg(long)]
    pub only_needed: bool,
    /// A file to link last, whose definitions replace any others; may be repeated
    #[arg(long = "override", value_name = "FILE")]
    pub overrides: Vec<PathBuf>,
    /// Make every symbol internal but those of the first input
    #[arg(long)]
    pub internalize: bool,
    /// Make every symbol internal but this one; may be repeated
    #[arg(long, value_name = "NAME")]
    pub keep: Vec<String>,
    /// As --keep, for each line of a file
    #[arg(long, value_name = "FILE")]
    pub keep_list: Option<PathBuf>,
    /// Remove the globals that no remaining symbol reaches
    #[arg(long)]
    pub remove_unreachable: bool,
    /// The release of LLVM to write for [default: the newest among the inputs]
    #[arg(long, value_name = "N", value_parser = parse_release)]
    pub llvm: Option<Release>,
    /// The LTO summary to write [default: none]
    #[arg(long, value_name = "KIND")]
    pub summary: Option<SummaryChoice>,
    /// Print the sizes, counts and warnings as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Of a file with several modules, read only those of this member, or the Nth
    #[arg(short, long, global = true, value_name = "NAME|N")]
    pub module: Option<String>,
    /// The release of LLVM whose text the input is [default: the newest in which it is valid as written]
    #[arg(long, global = true, value_name = "N", value_parser = parse_release)]
    pub from_llvm: Option<Release>,
    /// Print no progress, summaries or notes
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

macro_rules! limit_flags {
    ($($(#[$doc:meta])* $flag:ident: $getter:ident, $setter:ident;)*) => {
        #[derive(Args)]
        #[command(next_help_heading = "Limits on input (N may end in K, M, G or T, powers of 1024)")]
        pub struct LimitFlags {
            $(
                $(#[$doc])*
                #[arg(long, global = true, value_name = "N", value_parser = parse_amount, hide_short_help = true)]
                #[arg(default_value_t = Limits::default().$getter())]
                $flag: u64,
            )*
        }

        impl LimitFlags {
            pub fn limits(&self) -> Limits {
                Limits::default()$(.$setter(self.$flag))*
            }
        }
    };
}

limit_flags! {
    /// The most memory that one module may decode to
    max_decoded_bytes: decoded_bytes, with_decoded_bytes;
    /// The most memory for each byte of input, after the first 64 MiB
    max_decoded_ratio: decoded_ratio, with_decoded_ratio;
    /// The most leaves of types and constants, written out in full at each use
    max_expanded_size: expanded_size, with_expanded_size;
    /// The most entries in one table
    max_count: count, with_count;
    /// The deepest nesting of types and of constants
    max_nesting: nesting, with_nesting;
}

fn parse_release(text: &str) -> Result<Release, String> {
    let major = text.parse().map_err(|_| "expected the major version of LLVM, such as 19")?;
    Release::new(major).map_err(|error| error.to_string())
}

fn parse_amount(text: &str) -> Result<u64, String> {
    let unit = text.chars().last().and_then(|last| "KMGT".find(last.to_ascii_uppercase()));
    let (digits, shift) = unit.map_or((text, 0), |unit| (&text[..text.len() - 1], 10 * (unit + 1)));
    let number: u64 = digits.parse().map_err(|_| "expected a whole number, such as 5000 or 64M")?;
    number.checked_mul(1 << shift).ok_or_else(|| "the number does not fit in 64 bits".into())
}
