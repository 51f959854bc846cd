//! BOARD, wherever a command takes one.

use anyhow::Result;
use tetris_core::Field;

use crate::terminal::note;

pub const BOARD_HELP: &str =
    "A fumen, rows from the top joined by / (. for empty, X for grey), or a file that holds either";
pub const PAGE_HELP: &str = "Which page of the fumen, from 1 [default: 1]";

/// Reads one page of BOARD, and says so if there are others.
pub fn read_board(board: &str, page: Option<usize>) -> Result<Field> {
    let read = desktop::read_board(board, page)?;
    if let Some(remark) = read.note() {
        let hint = if page.is_none() && read.count > 1 { "; --page N picks another" } else { "" };
        note(format_args!("note: {remark}{hint}"));
    }
    Ok(read.field)
}
