//! The leaderboard, a page for each mode, rule set and board size.

use super::{figures::exact_time, scene::viewer};
use crate::shell::table::{Form, Row, Table, readable};
use crate::shell::{Context, Go};
use crate::toolkit::ui::format;
use anyhow::Context as _;
use persistence::{Entry, Leaderboard, Rank};

/// With the entry of `rank` highlighted.
pub fn table(cx: &mut Context, rank: Option<&Rank>) -> Table {
    let entries = readable(Leaderboard::new(&*cx.store).list(), cx);
    let highlight = rank
        .and_then(|rank| entries.iter().position(|entry| entry.replay.as_ref() == Some(&rank.key)));
    let columns = &[
        ("#", 0.6),
        ("PLAYER", 2.4),
        ("SCORE", 1.3),
        ("LEVEL", 0.8),
        ("LINES", 0.8),
        ("TIME", 1.2),
        ("DATE", 2.0),
    ];
    let form = Form {
        title: "Leaderboard",
        columns,
        left: 2,
        when_empty: "No game has been finished yet.",
    };
    Table::new(form, entries.into_iter().map(|entry| row(entry, cx)).collect())
        .highlighting(highlight)
}

fn row(entry: Entry, cx: &Context) -> Row {
    let mut cells = vec![entry.place.to_string(), entry.name.clone(), format::count(entry.score)];
    cells.extend(match entry.replay {
        Some(_) => [
            entry.level.to_string(),
            format::count(entry.lines),
            exact_time(entry.ticks),
            cx.host.date(entry.written_ms),
        ],
        None => ["", "", "", "imported"].map(String::from),
    });
    let group = format!(
        "{}, {}, {} × {}",
        format::capitalised(entry.category.goal),
        entry.category.preset,
        entry.category.cols,
        entry.category.rows
    );
    let open = move |cx: &mut Context| {
        let key = entry.replay.as_ref().context("An imported score has no replay.")?;
        Ok(Go::To(Box::new(viewer(Leaderboard::new(&*cx.store).replay(key)?, &entry.name))))
    };
    Row { cells, group, key: None, open: Box::new(open) }
}
