//! Rebinding the keys.

use crate::settings::bindings::{ARROWS, Bindings, Seat, WASD, action_name};
use crate::shell::{Context, Screen};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::ui::{Ui, format, theme::*};
use tetris_core::Key as Action;

#[derive(Default)]
pub struct Keys {
    /// The binding that the next key goes to.
    listening: Option<(Seat, Action)>,
    refusal: String,
}

impl Keys {
    fn listen(&mut self, ui: &mut Ui, bindings: &mut Bindings, seat: Seat, action: Action) {
        let is_repeat = ui.is_repeat();
        let key = ui.take(|event| match event {
            Event::KeyDown(key) if !is_repeat => Some(key),
            Event::MouseDown => Some(Key::Escape),
            _ => None,
        });
        let Some(key) = key else { return };
        let outcome = if key == Key::Escape { Ok(()) } else { bindings.bind(seat, action, key) };
        (self.listening, self.refusal) = (None, outcome.err().unwrap_or_default());
    }
}

impl Screen for Keys {
    fn title(&self) -> String {
        "Keys".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        if let Some((seat, action)) = self.listening {
            self.listen(ui, &mut cx.settings.keys, seat, action);
        }
        cx.settings.background.fill_window(ui);
        let Some(mut page) = ui.page("Keys", 750.0, 438.0) else { return cx.back() };
        let bindings = &mut cx.settings.keys;
        let [mut names, columns @ ..] = page.cut_top(360.0).columns::<4>(10.0);
        names.cut_top(30.0);
        for &action in Action::ALL {
            ui.text(names.row(40.0), action_name(action), BODY);
        }
        for (seat, mut column) in Seat::ALL.into_iter().zip(columns) {
            ui.text(column.cut_top(30.0), seat.name().to_uppercase(), CAPTION.centre());
            for (&action, key) in Action::ALL.iter().zip(bindings.of(seat)) {
                let label = if self.listening == Some((seat, action)) {
                    "Press a key".into()
                } else {
                    format::key(key)
                };
                if ui.button(column.row(40.0), &label) {
                    (self.listening, self.refusal) = (Some((seat, action)), String::new());
                }
            }
        }
        ui.text(page.cut_top(36.0), &self.refusal, ERROR.centre());
        let [arrows, wasd, reset] = page.row(42.0).columns(10.0);
        for (area, label, preset) in
            [(arrows, "Play alone on the arrows", ARROWS), (wasd, "Play alone on WASD", WASD)]
        {
            if ui.button(area, label) {
                bindings.set_solo(preset);
            }
        }
        if ui.button(reset, "Reset all") {
            *bindings = Bindings::default();
        }
    }

    fn has_music(&self) -> bool {
        true
    }
}
