//! Rebinding the keys.

use crate::settings::bindings::{ARROWS, Action, Bindings, Seat, WASD};
use crate::shell::{Context, Screen};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::ui::{Ui, format, theme::*};

#[derive(Default)]
pub struct Keys {
    /// The binding that the next key goes to.
    listening: Option<(Seat, Action)>,
    refusal: String,
}

impl Keys {
    /// Binds the next key that goes down. Escape or a click gives up.
    fn listen(&mut self, ui: &mut Ui, bindings: &mut Bindings, seat: Seat, action: Action) {
        match ui.event() {
            Some(Event::KeyDown(_)) if ui.is_repeat() => return,
            Some(Event::KeyDown(Key::Escape) | Event::MouseDown) => {}
            Some(Event::KeyDown(key)) => {
                if let Err(refusal) = bindings.bind(seat, action, key) {
                    self.refusal = refusal;
                }
            }
            _ => return,
        }
        ui.take_event();
        self.listening = None;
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
        let mut page = cx.page(ui, "Keys", 750.0, 496.0);
        let bindings = &mut cx.settings.keys;
        let [mut names, columns @ ..] = page.cut_top(420.0).columns::<4>(10.0);
        names.cut_top(30.0);
        for action in Action::ALL {
            ui.text(names.row(34.0), action.name(), BODY);
        }
        for (seat, mut column) in Seat::ALL.into_iter().zip(columns) {
            ui.text(column.cut_top(30.0), seat.name().to_uppercase(), CAPTION.centre());
            for (action, key) in bindings.of(seat) {
                let label = if self.listening == Some((seat, action)) {
                    "Press a key".into()
                } else {
                    format::key(key)
                };
                if ui.button(column.row(34.0), &label) {
                    self.listening = Some((seat, action));
                    self.refusal.clear();
                }
            }
        }
        ui.text(page.cut_top(32.0), &self.refusal, ERROR.centre());
        let [arrows, wasd, reset] = page.row(42.0).columns(10.0);
        if ui.button(arrows, "Play alone on the arrows") {
            bindings.lay_out(Seat::Solo, ARROWS);
        }
        if ui.button(wasd, "Play alone on WASD") {
            bindings.lay_out(Seat::Solo, WASD);
        }
        if ui.button(reset, "Reset all") {
            *bindings = Bindings::default();
        }
    }

    fn has_music(&self) -> bool {
        true
    }
}
