//! Scores and games in the plain layouts of other Tetris programs: `record.txt` and `player.txt`.

use super::saves;
use crate::shell::table::{Form, Table, newest_first};
use crate::shell::{Context, Go, Screen, saved};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use anyhow::{Context as _, Result, ensure};
use persistence::{Leaderboard, Recording, Shelf, read_player_txt, write_player_txt};
use tetris_core::Game;

/// Each encoding's label, and its name for a player.
const ENCODINGS: [(&str, &str); 5] = [
    ("utf-8", "Unicode"),
    ("gbk", "Simplified Chinese (GBK)"),
    ("big5", "Traditional Chinese (Big5)"),
    ("shift_jis", "Japanese (Shift JIS)"),
    ("windows-1252", "Western (Latin-1)"),
];
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Exchange {
    path: String,
    /// An index into [`ENCODINGS`].
    encoding: usize,
}

impl Exchange {
    /// The text to import: that of the named file or, with no name, of the clipboard.
    fn text(&self, cx: &Context) -> Result<String> {
        // A file manager may copy a path in quotes, or as an address.
        let path = self.path.trim().trim_matches(['"', '\'']).trim_start_matches("file://");
        let text = if path.is_empty() {
            cx.host.paste()?
        } else {
            cx.host.read_text(path, ENCODINGS[self.encoding].0)?
        };
        ensure!(!text.trim().is_empty(), "it is empty");
        Ok(text)
    }

    fn import_scores(&self, cx: &Context) -> Result<String> {
        let added = Leaderboard::new(&*cx.store).import(&self.text(cx)?)?;
        Ok(format!("New scores on the leaderboard: {}", format::count(added as u64)))
    }

    fn import_game(&self, cx: &Context) -> Result<String> {
        let (name, recording) = read_player_txt(&self.text(cx)?, cx.new_seed())?;
        Shelf::saves(&*cx.store).put(&name, &recording.with_id(cx.host.random()))?;
        Ok(format!("{name}'s game is now among the saved games"))
    }

    fn imports(&mut self, ui: &mut Ui, page: &mut Rect, cx: &mut Context) {
        ui.text(page.cut_top(28.0), "IMPORT", CAPTION);
        ui.field(page.row(40.0), "From", &mut self.path, "the clipboard, or type a path");
        let all = Vec::from_iter(0..ENCODINGS.len());
        ui.choice(page.row(40.0), "Written in", &mut self.encoding, &all, |at| ENCODINGS[at].1);
        let [scores, game] = page.row(42.0).columns(6.0);
        if ui.button(scores, "Import scores") {
            let imported = self.import_scores(cx).context("Nothing was imported");
            tell(imported, cx);
        }
        if ui.button(game, "Import a game") {
            let imported = self.import_game(cx).context("Nothing was imported");
            tell(imported, cx);
        }
    }
}

fn tell(outcome: Result<String>, cx: &mut Context) {
    if let Some(news) = cx.report(outcome) {
        cx.notify(news);
    }
}

fn export_scores(cx: &Context) -> Result<String> {
    let listing = Leaderboard::new(&*cx.store).list()?;
    ensure!(!listing.entries.is_empty(), "The leaderboard is empty.");
    export("record", &listing.to_record_txt(), cx)
}

fn export_game(recording: Recording<Game>, name: &str, cx: &mut Context) -> Result<Go> {
    let safe = name.chars().filter(|letter| letter.is_alphanumeric() || *letter == ' ');
    let stem: String = safe.take(LONGEST_NAME).collect();
    let stem = if stem.trim().is_empty() { "player" } else { stem.trim() };
    let news = export(stem, &write_player_txt(name, &recording)?, cx)?;
    cx.notify(news);
    Ok(Go::Back)
}

/// Writes `text` beside any earlier export of that name that differs, and says where.
fn export(stem: &str, text: &str, cx: &Context) -> Result<String> {
    let mut key = format!("exports/{stem}.txt");
    let mut number = 1;
    while cx.store.read(&key)?.is_some_and(|old| old != text.as_bytes()) {
        number += 1;
        key = format!("exports/{stem}-{number}.txt");
    }
    cx.store.replace(&key, text.as_bytes()).context("Nothing was exported")?;
    Ok(format!("Exported to {}", cx.store.place(&key)))
}

impl Screen for Exchange {
    fn title(&self) -> String {
        "Import and export".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let mut page = cx.page(ui, &self.title(), 660.0, 290.0);
        let about = "Scores go as a record.txt and a game as a player.txt, which Notepad can edit.";
        ui.text(page.cut_top(30.0), about, NOTE);
        self.imports(ui, &mut page, cx);
        page.cut_top(14.0);
        ui.text(page.cut_top(28.0), "EXPORT", CAPTION);
        let [scores, game] = page.row(42.0).columns(6.0);
        if ui.button(scores, "Export the leaderboard") {
            tell(export_scores(cx), cx);
        }
        if ui.button(game, "Export a saved game") {
            let rows = saved::rows(cx, saves::cells::<Game>, |_| true, export_game);
            cx.open(Table::new(
                Form { title: "Export a game", ..saves::FORM },
                newest_first([rows]),
            ));
        }
    }
}
