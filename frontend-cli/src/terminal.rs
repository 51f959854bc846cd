//! The person at the terminal: printing that never panics, tables and progress bars.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// One very long name should not push every other row across the screen.
const WIDEST_COLUMN: usize = 60;

static STDOUT_HOLDS_A_FILE: AtomicBool = AtomicBool::new(false);

/// Sends the result to standard error from now on, so that it stays out of the file.
pub fn leave_stdout_to_a_file() {
    STDOUT_HOLDS_A_FILE.store(true, Ordering::Relaxed);
}

/// Where the result goes. The caller must flush it.
pub fn results() -> BufWriter<Box<dyn Write>> {
    if STDOUT_HOLDS_A_FILE.load(Ordering::Relaxed) {
        BufWriter::new(Box::new(io::stderr().lock()))
    } else {
        BufWriter::new(Box::new(io::stdout().lock()))
    }
}

/// Prints a line of the result.
pub fn print(line: impl Display) -> io::Result<()> {
    let mut out = results();
    writeln!(out, "{line}")?;
    out.flush()
}

/// Prints the result as one line of JSON.
pub fn print_json(object: &impl Serialize) -> io::Result<()> {
    let mut out = results();
    serde_json::to_writer(&mut out, object)?;
    writeln!(out)?;
    out.flush()
}

/// Whether an error says only that the reader has all it wants, as `head` does.
pub fn is_unread(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(persistence::Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints the result of a check. Its exit status must tell the verdict even if nobody reads this.
pub fn unless_unread(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// A digest as it is always shown.
pub fn hex(digest: u64) -> String {
    format!("{digest:016x}")
}

/// Tells the user something that is not the result. If nobody listens, so be it.
pub fn note(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Prints aligned columns: the first `text_columns` to the left, and the rest, numbers, to the right.
///
/// The rows are made twice, to measure and to print, so that a long table is never held.
pub fn print_table(
    head: &[&str],
    text_columns: usize,
    rows: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    let head: Vec<String> = head.iter().map(|title| title.to_string()).collect();
    let mut widths = vec![0; head.len()];
    let rows = std::iter::once(head).chain(rows);
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = printable(&cell).width().min(WIDEST_COLUMN).max(*width);
        }
    }
    let mut out = results();
    for row in rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let cell = printable(cell);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line += &if column < text_columns { cell + &padding } else { padding + &cell };
            line += "  ";
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    out.flush()
}

/// Keeps text from a file from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A bar that draws only on a terminal, and clears itself. With no `total`, it only counts.
pub fn progress(label: String, unit: &str, done: u64, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            format!("{{prefix}} {{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"),
        ),
        None => (
            ProgressBar::no_length(),
            format!("{{prefix}}: {{human_pos}} {unit} in {{elapsed}}; Ctrl-C ends the run"),
        ),
    };
    bar.set_style(ProgressStyle::with_template(&template).expect("the templates are well formed"));
    let bar = bar.with_prefix(label).with_position(done).with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}
