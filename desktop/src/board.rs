//! A Tetris board as an argument: the board itself, or the name of a file that holds it.

use std::path::Path;

use anyhow::{Context, Result};
use persistence::read_text;
use tetris_core::Page;

/// The file that the argument names, if it is not the board itself.
pub fn board_file(argument: &str) -> Option<&Path> {
    let path = Path::new(argument);
    let exists = path.exists() && !path.is_dir();
    // A name such as tst.txt is also a row of cells, and must not become a board if it is mistyped.
    (exists || argument.ends_with(".txt")).then_some(path)
}

/// Reads one page of the board, by default the first. The caller should show its [`Page::note`].
pub fn read_board(argument: &str, page: Option<usize>) -> Result<Page> {
    let Some(path) = board_file(argument) else { return Ok(Page::read(argument, page)?) };
    let text = read_text(path, None)?;
    Page::read(&text, page).with_context(|| path.display().to_string())
}
