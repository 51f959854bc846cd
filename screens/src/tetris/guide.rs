//! The rules in pictures, and the keys now in force.

use crate::art::BlockStyle;
use crate::settings::bindings::{Bindings, Seat, action_name};
use crate::shell::{Context, Screen};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, theme::*};
use tetris_core::Key as Action;

/// A heading, a picture and a text.
const RULES: [(&str, &str, &str); 4] = [
    (
        "Fill rows",
        "..TTT../...T.../......./......./......./JJ...OO/JLL.SOO",
        "Full rows clear, and every ten speed the game up. It ends when the stack hits the top.",
    ),
    (
        "Four at once",
        "......I/......I/......I/JJJOO.I/LLJOOS./ZLTTTS./ZLOOTS.",
        "One to four rows score 100, 300, 500 and 800, times the level. Streaks earn more.",
    ),
    (
        "Spin a T",
        "......./......./......./JJ...../JTTTSSL/OOTSSLL/OO.ZZZL",
        "Turn a T into a gap as its last move. Two rows cleared that way score 1,200.",
    ),
    (
        "Send garbage",
        "......./.....OO/LL.TTOO/XX.XXXX/XX.XXXX/XXXXX.X/XXXXX.X",
        "In a match, big clears cancel the red meter, then raise grey rows under your rival.",
    ),
];

const FIXED_KEYS: [(Key, &str); 6] = [
    (Key::Escape, "Pause"),
    (Key::F1, "This page"),
    (Key::F2, "Write the replay"),
    (Key::F3, "Music on or off"),
    (Key::F4, "Next tune"),
    (Key::F5, "Save"),
];

pub struct Guide;

impl Screen for Guide {
    fn title(&self) -> String {
        "Rules and keys".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let mut page = cx.page(ui, &self.title(), 860.0, 498.0);
        if ui.pressed(Key::F1) {
            return cx.back();
        }
        rules(ui, page.cut_top(256.0), cx.settings.blocks);
        page.cut_top(10.0);
        keys(ui, page, &cx.settings.keys);
    }
}

fn rules(ui: &mut Ui, area: Rect, style: BlockStyle) {
    for (card, (heading, rows, text)) in area.columns::<4>(10.0).into_iter().zip(RULES) {
        ui.fill(card, RADIUS, CONTROL);
        let mut card = card.inset(8.0, 11.0);
        let picture = card.cut_top(126.0).centred(126.0, 126.0);
        ui.fill(picture.inset(-3.0, -3.0), 5.0, GLASS);
        ui.art(picture, ("rule", style, rows), |pen| style.draw_rows(pen, 100.0 / 7.0, rows));
        card.cut_top(8.0);
        ui.text(card.cut_top(28.0), heading, HEADING.size(16.0).centre());
        ui.text(card, text, NOTE.size(12.5).centre());
    }
}

fn keys(ui: &mut Ui, area: Rect, bindings: &Bindings) {
    ui.fill(Rect { h: 232.0, ..area }, RADIUS, CONTROL);
    let [mut names, seats @ .., mut fixed] = area.inset(16.0, 5.0).columns::<5>(0.0);
    names.cut_top(26.0);
    for &action in &Action::ALL[..7] {
        ui.text(names.cut_top(28.0), action_name(action), BODY.size(13.5));
    }
    for (seat, mut column) in Seat::ALL.into_iter().zip(seats) {
        ui.text(column.cut_top(26.0), seat.name().to_uppercase(), CAPTION);
        for key in bindings.of(seat) {
            ui.keys(column.cut_top(28.0), &[key]);
        }
    }
    ui.text(fixed.cut_top(26.0), "IN ANY GAME", CAPTION);
    for (key, meaning) in FIXED_KEYS {
        let mut row = fixed.cut_top(28.0);
        ui.keys(row.cut_left(42.0), &[key]);
        ui.text(row, meaning, BODY.size(13.0));
    }
}
