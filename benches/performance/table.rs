//! Markdown tables, and the numbers in them.

/// Stands for a figure that does not exist, such as one function of a module that has none.
pub const ABSENT: &str = "–";

/// Prints a table under a comment that names it. Columns of numbers are aligned to the right.
pub fn print(name: &str, headings: &[&str], rows: &[Vec<String>]) {
    let is_number = |cell: &str| cell.is_empty() || cell == ABSENT || cell.starts_with(|c: char| c.is_ascii_digit());
    let rule = |column: usize| if rows.iter().all(|row| is_number(&row[column])) { "--:" } else { "---" };
    println!("<!-- {name} -->\n| {} |", headings.join(" | "));
    println!("|{}|", (0..headings.len()).map(rule).collect::<Vec<_>>().join("|"));
    for row in rows {
        println!("| {} |", row.join(" | "));
    }
    println!();
}

/// To three significant digits, or as a whole number if that has more.
pub fn number(value: f64) -> String {
    match value {
        99.95.. => whole(value),
        9.995.. => format!("{value:.1}"),
        0.9995.. => format!("{value:.2}"),
        0.01.. => format!("{value:.3}"),
        _ => format!("{value:.4}"),
    }
}

pub fn whole(value: f64) -> String {
    let mut digits = format!("{value:.0}");
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    digits
}
