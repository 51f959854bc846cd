//! The person at the terminal: printing that never panics, progress bars and Ctrl-C.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};
use unicode_width::UnicodeWidthStr;

/// Prints a line of the result.
pub fn print(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Prints the result as one line of JSON.
pub fn print_json(object: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, object)?;
    writeln!(out)?;
    out.flush()
}

/// Prints the result of a check. Its exit status must tell the verdict even if nobody reads this.
pub fn unless_unread(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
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
pub fn print_table(
    head: &[&str],
    text_columns: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let head = head.iter().map(|title| title.to_string()).collect();
    let rows = rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect());
    let rows: Vec<Vec<String>> = std::iter::once(head).chain(rows).collect();
    // One very long name should not push every other row across the screen.
    let width = |column: usize| rows.iter().map(|row| row[column].width().min(60)).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    for row in &rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if column < text_columns { format!("{cell}{padding}") } else { padding + cell }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    out.flush()
}

/// Keeps text from a file from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A bar that draws only on a terminal, and clears itself. With no `total`, it only counts.
pub fn progress(label: String, unit: &str, done: u64, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => {
            format!("{{prefix}} {{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left")
        }
        None => format!("{{prefix}}: {{human_pos}} {unit} in {{elapsed}}; Ctrl-C ends the run"),
    };
    let style = ProgressStyle::with_template(&template).expect("the templates are well formed");
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
    let bar = bar.with_prefix(label).with_position(done).with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}

/// Turns Ctrl-C, and a scheduler's SIGTERM, into a request that a run can honour between ticks.
#[derive(Clone)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let requested = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&requested))?;
        }
        Ok(Self(requested))
    }

    pub fn requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
