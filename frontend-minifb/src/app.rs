use crate::input::{Event, Key};
use crate::launch::Options;
use crate::paint::{Color, Pen};
use crate::screen::{Context, Go, Screen};
use crate::settings::Settings;
use crate::ui::{Focus, Ui, theme::*};
use crate::{art, sound::Sound};
use anyhow::{Result, bail};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// After a longer stall, as when the computer sleeps, a game does not try to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// The whole program but its window: events and time go in, and pixels and sound come out.
pub struct App {
    screens: Vec<(Box<dyn Screen>, Focus)>,
    ui: Ui,
    cx: Context,
    changed: bool,
}

impl App {
    /// The size in pixels until an [`Event::Resize`].
    pub const SIZE: (usize, usize) = (1280, 720);

    /// Opens the screen that `options` ask for.
    pub fn new(options: &Options) -> Result<Self> {
        let store = desktop::data_folder(options.data_dir.clone())?;
        let settings = Settings::load(&store);
        let mut cx = Context {
            store,
            settings: Settings::default(),
            sound: Sound::default(),
            notices: vec![],
            go: None,
        };
        cx.settings = cx.report(settings).unwrap_or_default();
        let screens = options
            .screens(&mut cx)?
            .into_iter()
            .map(|screen| (screen, Focus::default()))
            .collect();
        let mut app = Self { screens, ui: Ui::new(), cx, changed: true };
        app.handle(Event::Resize(Self::SIZE.0, Self::SIZE.1));
        Ok(app)
    }

    /// Responds to one event.
    pub fn handle(&mut self, event: Event) {
        self.changed = true;
        let Some((screen, focus)) = self.screens.last_mut() else { return };
        let settings = self.cx.settings.clone();
        self.ui.pass(focus, Some(event), |ui| {
            if ui.pressed(Key::F2) {
                self.cx.announce_replay(screen.as_ref());
            }
            screen.show(ui, &mut self.cx);
        });
        if self.cx.settings != settings {
            self.cx.report(self.cx.settings.save(&self.cx.store));
        }
        match self.cx.go.take() {
            Some(Go::To(screen)) => self.screens.push((screen, Focus::default())),
            Some(Go::Play(game)) => {
                // The start screen and the game's menu stay.
                for (mut screen, _) in self.screens.drain(2..) {
                    self.cx.report(screen.close(&self.cx));
                }
                self.screens.push((game, Focus::default()));
            }
            Some(Go::Back) => {
                self.screens.pop();
                self.screens
                    .last_mut()
                    .into_iter()
                    .for_each(|(screen, _)| screen.uncover(&mut self.cx));
            }
            None => {}
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, time: Duration) {
        let Some((screen, _)) = self.screens.last_mut() else { return };
        let seconds = time.min(LONGEST_FRAME).as_secs_f32();
        self.changed |= screen.advance(seconds, &self.ui, &mut self.cx);
        self.cx.notices.retain_mut(|notice| {
            notice.seconds_left -= seconds;
            self.changed |= notice.seconds_left <= 0.0;
            notice.seconds_left > 0.0
        });
        let settings = &self.cx.settings;
        self.cx.sound.set_music(
            (settings.music && screen.has_music()).then_some(settings.tune),
            settings.gain(),
        );
    }

    /// Whether [`draw`](Self::draw) might give another picture than it last did.
    pub fn has_changed(&self) -> bool {
        self.changed
    }

    /// The picture, as rows of `0x__RRGGBB`.
    pub fn draw(&mut self) -> &[u32] {
        if let Some((screen, focus)) = self.screens.last_mut() {
            self.ui.pass(focus, None, |ui| {
                screen.show(ui, &mut self.cx);
                show_notices(ui, &self.cx);
            });
        }
        self.changed = false;
        &self.ui.frame.pixels
    }

    /// The picture's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.ui.frame.width, self.ui.frame.height)
    }

    /// Each text in the last picture, and the pixel at its middle.
    pub fn texts(&self) -> impl Iterator<Item = (&str, (f32, f32))> {
        let pixel = |(x, y): (f32, f32)| (x * self.ui.scale, y * self.ui.scale);
        self.ui.texts.iter().map(move |(text, area)| (text.as_str(), pixel(area.centre())))
    }

    /// Draws the picture to a PNG file.
    pub fn screenshot(&mut self, path: &Path) -> Result<()> {
        self.draw();
        Ok(persistence::write_file(path, &self.ui.frame.to_png()?)?)
    }

    /// The window's title, which names the screen.
    pub fn title(&self) -> String {
        let screen = self.screens.last().map(|(screen, _)| screen.title()).unwrap_or_default();
        // It may hold a player's name, and on macOS minifb panics at a NUL.
        format!("{} – sameseed", screen.replace(char::is_control, " "))
    }

    /// The window's icon, as `side` rows of `0xAARRGGBB`.
    pub fn icon(side: usize) -> Vec<u32> {
        Pen::picture(side, side, art::emblem).pixels
    }

    /// What to play.
    pub fn sound(&self) -> Sound {
        self.cx.sound.clone()
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, text: &str) {
        self.cx.notify(text);
        self.changed = true;
    }

    /// False once the user has quit.
    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Calls `window`, which drives the app until the user closes it, and then saves any game in
    /// progress. If it panics, the game's replay is written, and the error says where.
    pub fn run(&mut self, window: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Ok(outcome) = catch_unwind(AssertUnwindSafe(|| window(self))) else {
            match self.write_replay().transpose()? {
                Some(path) => bail!("that is a bug; please report it with {}", path.display()),
                None => bail!("that is a bug; please report it"),
            }
        };
        self.screens.iter_mut().try_for_each(|(screen, _)| screen.close(&self.cx)).and(outcome)
    }

    /// Writes the replay of the game in progress, if there is one, and tells where.
    pub fn write_replay(&self) -> Option<Result<PathBuf>> {
        self.screens.iter().rev().find_map(|(screen, _)| screen.write_replay(&self.cx))
    }
}

fn show_notices(ui: &mut Ui, cx: &Context) {
    // In the top right corner, where they hide the least of a game.
    let mut column = ui.bounds().inset(6.0, 6.0).cut_right(500.0);
    for notice in &cx.notices {
        let color = if notice.is_error { DANGER } else { ACCENT };
        let length = notice.text.chars().count() as f32 * 7.4;
        let lines = (length / 450.0).ceil().min(4.0);
        let area = column.row(18.0 * lines + 18.0).cut_right((length + 40.0).min(500.0));
        ui.fill(area, RADIUS, PANEL.toward(Color::BLACK, 0.2));
        ui.border(area, RADIUS, 1.0, color);
        ui.text(area.inset(14.0, 6.0), &notice.text, NOTE.color(TEXT).centre());
    }
}
