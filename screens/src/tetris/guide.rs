//! The rules in pictures, and the keys now in force.

use crate::art::BlockStyle;
use crate::settings::bindings::{Action, Bindings, Seat};
use crate::shell::{Context, FULLSCREEN_KEY, HOME_KEY, Screen};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, theme::*};
use tetris_core::Preset;

/// A heading, a picture and a text.
type Card = (&'static str, &'static str, &'static str);

const FILL: Card = (
    "Fill rows",
    "..TTT../...T.../......./......./......./JJ...OO/JLL.SOO",
    "Full rows clear. The game ends when the stack hits the top.",
);
const WELL: &str = "......I/......I/......I/JJJOO.I/LLJOOS./ZLTTTS./ZLOOTS.";
const SLOT: &str = "......./......./......./JJ...../JTTTSSL/OOTSSLL/OO.ZZZL";
const GREY: &str = "......./.....OO/LL.TTOO/XX.XXXX/XX.XXXX/XXXXX.X/XXXXX.X";
const GARBAGE: Card = (
    "Send garbage",
    GREY,
    "In a match, big clears cancel the red meter, then raise grey rows under your rival.",
);

const GUIDELINE: [Card; 4] = [
    FILL,
    (
        "Four at once",
        WELL,
        "One to four rows score 100, 300, 500 and 800, times the level. Streaks earn more.",
    ),
    (
        "Spin a T",
        SLOT,
        "Turn a T into a gap as its last move. Two rows cleared that way score 1,200.",
    ),
    GARBAGE,
];
const LEAGUE: [Card; 4] = [
    FILL,
    (
        "Keep the chain",
        WELL,
        "Fours and spins in a row make a chain. A long one sends a surge as it breaks.",
    ),
    ("Spin anything", SLOT, "Any piece that turns into a tight spot has spun. A T sends the most."),
    GARBAGE,
];
const CLASSIC: [Card; 4] = [
    FILL,
    ("Four at once", WELL, "One to four rows score 40, 100, 300 and 1,200, times the level."),
    ("No second try", SLOT, "A piece locks as it lands, and turns only where it has room."),
    (
        "One at a time",
        "......./..LLL../..L..../......./......./ZZ...OO/JZZ.SOO",
        "One piece shows ahead. There is no hold, hard drop or garbage.",
    ),
];
/// A player's own rules may score in any way.
const OWN: [Card; 4] = [
    FILL,
    ("Four at once", WELL, "Keep a column free for an I, and clear four rows with it."),
    ("Spin a T", SLOT, "Turn a T into a gap as its last move, if your rules count spins."),
    GARBAGE,
];

const FIXED_KEYS: [(Key, &str); 8] = [
    (Key::Escape, "Pause"),
    (Key::F1, "This page"),
    (Key::F2, "Keep the replay"),
    (Key::F3, "Music on or off"),
    (Key::F4, "Next tune"),
    (Key::F5, "Save"),
    (HOME_KEY, "Home"),
    (FULLSCREEN_KEY, "Fill the screen"),
];

/// For one preset, or for a player's own rules.
pub struct Guide(pub Option<Preset>);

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
        let cards = match self.0 {
            Some(Preset::Guideline) => GUIDELINE,
            Some(Preset::League) => LEAGUE,
            Some(Preset::Classic) => CLASSIC,
            _ => OWN,
        };
        rules(ui, page.cut_top(204.0), cards, cx.settings.blocks);
        page.cut_top(10.0);
        keys(ui, page, &cx.settings.keys);
    }
}

fn rules(ui: &mut Ui, area: Rect, cards: [Card; 4], style: BlockStyle) {
    for (card, (heading, rows, text)) in area.columns::<4>(10.0).into_iter().zip(cards) {
        ui.fill(card, RADIUS, CONTROL);
        let mut card = card.inset(6.0, 10.0);
        let picture = card.cut_top(91.0).centred(91.0, 91.0);
        ui.fill(picture.inset(-3.0, -3.0), 5.0, GLASS);
        ui.art(picture, ("rule", style, rows), |pen| style.draw_rows(pen, 100.0 / 7.0, rows));
        card.cut_top(6.0);
        ui.text(card.cut_top(26.0), heading, HEADING.size(16.0).centre());
        ui.text(card, text, NOTE.size(12.0).centre());
    }
}

fn keys(ui: &mut Ui, area: Rect, bindings: &Bindings) {
    ui.fill(Rect { h: 284.0, ..area }, RADIUS, CONTROL);
    let [mut names, seats @ .., mut fixed] = area.inset(16.0, 2.0).columns::<5>(0.0);
    names.cut_top(26.0);
    for action in Action::ALL {
        ui.text(names.cut_top(25.0), action.name(), BODY.size(13.0));
    }
    for (seat, mut column) in Seat::ALL.into_iter().zip(seats) {
        ui.text(column.cut_top(26.0), seat.name().to_uppercase(), CAPTION);
        for (_, key) in bindings.of(seat) {
            ui.keys(column.cut_top(25.0), &[key]);
        }
    }
    ui.text(fixed.cut_top(26.0), "IN ANY GAME", CAPTION);
    for (key, meaning) in FIXED_KEYS {
        let mut row = fixed.cut_top(25.0);
        ui.keys(row.cut_left(42.0), &[key]);
        ui.text(row, meaning, BODY.size(13.0));
    }
}
