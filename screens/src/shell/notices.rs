//! Messages that show over any screen for a while.

use crate::toolkit::paint::Color;
use crate::toolkit::ui::{Ui, theme::*};

const NEWS_SECONDS: f32 = 5.0;
const ERROR_SECONDS: f32 = 9.0;
const MOST_SHOWN: usize = 3;

const WIDEST: f32 = 500.0;
/// About the width of a letter, and of the text on one line.
const LETTER_WIDTH: f32 = 7.4;
const LINE_WIDTH: f32 = 450.0;
const MOST_LINES: f32 = 4.0;

struct Notice {
    text: String,
    is_error: bool,
    seconds_left: f32,
}

/// The newest comes first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// A new message replaces earlier news, but errors stay for their time.
    pub fn post(&mut self, text: String, is_error: bool) {
        let seconds_left = if is_error { ERROR_SECONDS } else { NEWS_SECONDS };
        self.0.retain(|old| old.is_error && old.text != text);
        self.0.insert(0, Notice { text, is_error, seconds_left });
        self.0.truncate(MOST_SHOWN);
    }

    /// Lets time pass. Returns whether a message went away.
    pub fn age(&mut self, seconds: f32) -> bool {
        let before = self.0.len();
        for notice in &mut self.0 {
            notice.seconds_left -= seconds;
        }
        self.0.retain(|notice| notice.seconds_left > 0.0);
        self.0.len() < before
    }

    /// Draws them in the top right corner, where they hide the least of a game.
    pub fn show(&self, ui: &mut Ui) {
        let mut column = ui.bounds().inset(6.0, 6.0).cut_right(WIDEST);
        for notice in &self.0 {
            let color = if notice.is_error { DANGER } else { ACCENT };
            let length = notice.text.chars().count() as f32 * LETTER_WIDTH;
            let lines = (length / LINE_WIDTH).ceil().min(MOST_LINES);
            let area = column.row(18.0 * lines + 18.0).cut_right((length + 40.0).min(WIDEST));
            ui.fill(area, RADIUS, PANEL.toward(Color::BLACK, 0.2));
            ui.border(area, RADIUS, 1.0, color);
            ui.text(area.inset(14.0, 6.0), &notice.text, NOTE.color(TEXT).centre());
        }
    }
}
