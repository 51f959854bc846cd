//! The stack of screens, and the way in and out of it.

use crate::art;
use crate::launch::Launch;
use crate::settings::Settings;
use crate::shell::{
    Context, FULLSCREEN_KEY, Go, HOME_KEY, Screen, host::Host, live::AUTOSAVE_EVERY,
};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Pen;
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{Clipboard, Focus, LONGEST_LINE, Ui};
use anyhow::{Context as _, Result, anyhow, bail};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

/// After a longer stall, as when the computer sleeps, a game does not try to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A game lies on two screens: the start screen, and that game's menu.
const BELOW_A_GAME: usize = 2;

/// The whole program but its window: events and time go in, and pixels and sound come out.
///
/// Each frame, a frontend calls [`handle`](Self::handle) for each event, then
/// [`advance`](Self::advance), then [`draw`](Self::draw). The [crate's front page](crate) has an
/// example.
pub struct App {
    screens: Vec<(Box<dyn Screen>, Focus)>,
    ui: Ui,
    cx: Context,
    /// The settings as they were when they were last read or written.
    stored_settings: Settings,
    changed: bool,
}

impl App {
    /// The size in pixels until an [`Event::Resize`].
    pub const SIZE: (usize, usize) = (1280, 720);

    /// Opens the screen that `launch` asks for.
    pub fn new(host: impl Host + 'static, launch: Launch) -> Result<Self> {
        let mut cx = Context::new(Rc::new(host));
        let stored_settings = cx.settings.clone();
        let mut screens = launch.screens(&mut cx)?;
        if let Some(game) = screens.get_mut(BELOW_A_GAME) {
            game.enter(&mut cx);
        }
        let screens = screens.into_iter().map(|screen| (screen, Focus::default())).collect();
        let ui = Ui::new(cx.host.fonts());
        let mut app = Self { screens, ui, cx, stored_settings, changed: true };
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
            // These come last, since a player may have given either key another use.
            if ui.pressed(HOME_KEY) {
                self.cx.home();
            }
            if ui.pressed(FULLSCREEN_KEY) {
                self.cx.fill_screen(!self.cx.is_fullscreen);
            }
        });
        if self.cx.settings != settings {
            self.store_settings();
        }
        if event == Event::FocusLost {
            // Someone who has turned to another window may not come back.
            self.cx.until_autosave = Duration::ZERO;
        }
        if let Some(go) = self.cx.go.take()
            && let Err(error) = self.change_screen(go)
        {
            self.cx.complain(error);
        }
        match self.ui.clipboard.take() {
            Some(Clipboard::Copy(text)) => _ = self.cx.copy(&text),
            Some(Clipboard::Paste) => self.paste(),
            None => {}
        }
    }

    /// Types what is on the clipboard, as one line.
    fn paste(&mut self) {
        let pasted = self.cx.host.paste().context("Nothing was pasted");
        let text = self.cx.report(pasted).unwrap_or_default();
        for typed in text.trim().chars().filter(|&typed| typed != '\r').take(LONGEST_LINE) {
            self.handle(Event::Text(if typed.is_control() { ' ' } else { typed }));
        }
    }

    fn store_settings(&mut self) {
        let settings = self.cx.own_settings();
        if settings == self.stored_settings {
            return;
        }
        match settings.store_changes(&self.stored_settings, &*self.cx.store) {
            Ok(()) => self.stored_settings = settings,
            Err(error) => self.cx.complain(error),
        }
    }

    fn change_screen(&mut self, go: Go) -> Result<()> {
        match go {
            Go::To(screen) => self.screens.push((screen, Focus::default())),
            Go::Play(mut game) => {
                self.keep_only(BELOW_A_GAME)?;
                game.enter(&mut self.cx);
                self.screens.push((game, Focus::default()));
            }
            Go::Menu(menu) => {
                self.keep_only(1)?;
                self.screens.push((menu, Focus::default()));
            }
            Go::Home => self.keep_only(1)?,
            Go::Back => {
                self.keep_only(self.screens.len() - 1)?;
                if let Some((screen, _)) = self.screens.last_mut() {
                    screen.uncover(&mut self.cx);
                }
            }
        }
        Ok(())
    }

    /// Removes all but the lowest `count` screens. This is the only way for a screen to go, and
    /// none goes if a game among them cannot be saved.
    fn keep_only(&mut self, count: usize) -> Result<()> {
        for (screen, _) in &mut self.screens[count..] {
            screen.close(&self.cx)?;
        }
        self.screens.truncate(count);
        if count <= BELOW_A_GAME {
            self.cx.undress();
        }
        Ok(())
    }

    /// Lets time pass.
    pub fn advance(&mut self, time: Duration) {
        let Some((screen, _)) = self.screens.last_mut() else { return };
        let seconds = time.min(LONGEST_FRAME).as_secs_f32();
        self.changed |= screen.advance(seconds, &self.ui, &mut self.cx);
        self.changed |= self.cx.notices.age(seconds);

        let Context { settings, sound, .. } = &self.cx;
        sound.set_volume(settings.gain());
        if settings.music && screen.has_music() {
            sound.play_tune(settings.tune.name(), || settings.tune.parts());
        } else {
            sound.pause_tune();
        }
        self.autosave_when_due(time);
    }

    fn autosave_when_due(&mut self, time: Duration) {
        self.cx.until_autosave = self.cx.until_autosave.saturating_sub(time);
        if self.cx.until_autosave.is_zero() && !self.cx.writer.is_behind() {
            self.cx.until_autosave = AUTOSAVE_EVERY;
            self.cx.writer.retry();
            for (screen, _) in &mut self.screens {
                screen.autosave(&mut self.cx);
            }
        }
        for complaint in self.cx.writer.take_complaints() {
            self.cx.complain(anyhow!(complaint));
            self.changed = true;
        }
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
                self.cx.notices.show(ui);
            });
        }
        self.changed = false;
        &self.ui.frame.pixels
    }

    /// The picture, as a PNG file.
    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        let mut rgb = Vec::new();
        for pixel in self.draw() {
            rgb.extend_from_slice(&pixel.to_be_bytes()[1..]);
        }
        let (width, height) = self.size();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&rgb)?;
        Ok(file)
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

    /// The window's title, which names the screen.
    pub fn title(&self) -> String {
        let screen = self.screens.last().map(|(screen, _)| screen.title()).unwrap_or_default();
        // It may hold a player's name, and a title bar takes no control characters.
        format!("{} – sameseed", screen.replace(char::is_control, " "))
    }

    /// Whether the window should fill the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.cx.is_fullscreen
    }

    /// Asks for the whole screen until the player chooses otherwise. The settings stay as they are.
    pub fn fill_screen(&mut self) {
        self.cx.is_fullscreen = true;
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

    /// Calls `window`, which drives the app until the user closes it, and then
    /// [`close`](Self::close). If it panics, the game's replay is written, and the error says where.
    pub fn run(&mut self, window: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Ok(outcome) = catch_unwind(AssertUnwindSafe(|| window(self))) else {
            // The game that panicked is not fit to be saved, but earlier ones may still be waiting.
            self.cx.writer.finish_for_good();
            match self.write_replay().transpose()? {
                Some(place) => bail!("that is a bug; please report it with {place}"),
                None => bail!("that is a bug; please report it"),
            }
        };
        self.close().and(outcome)
    }

    /// Saves any game in progress, and returns once everything is in the store. One failure does
    /// not stop the rest, and the error tells of them all.
    pub fn close(&mut self) -> Result<()> {
        let mut failures = Vec::new();
        for (screen, _) in &mut self.screens {
            if let Err(error) = screen.close(&self.cx) {
                failures.push(format!("{error:#}"));
                // Autosaves go to another folder, which may still take it.
                screen.autosave(&mut self.cx);
            }
        }
        self.cx.writer.finish_for_good();
        failures.extend(self.cx.writer.unwritten());
        if failures.is_empty() { Ok(()) } else { bail!(failures.join("\n")) }
    }

    /// Writes the replay of the game in progress, if there is one, and tells where.
    pub fn write_replay(&self) -> Option<Result<String>> {
        self.screens.iter().rev().find_map(|(screen, _)| screen.write_replay(&self.cx))
    }
}
