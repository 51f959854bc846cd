//! The window and its loop. No other file knows minifb.

use crate::speaker;
use anyhow::{Context, Result};
use frontend_minifb::{App, Event};
use minifb::{InputCallback, MouseButton, MouseMode, Scale, ScaleMode, Window, WindowOptions};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);
/// minifb does not tell when the window is uncovered, so even a still picture is sent this often.
const REFRESH: Duration = Duration::from_millis(500);

/// Runs `app` until the window is closed.
pub fn run(app: &mut App, fullscreen: bool) -> Result<()> {
    let mut window = open(fullscreen).context(
        "no window could be opened; with no display, use `sameseed eco run`, `sameseed tetris run` or --screenshot",
    )?;
    let (sender, events) = channel();
    window.set_input_callback(Box::new(Keyboard { events: sender.clone(), surrogate: None }));
    let (mut polled, mut title, mut speaker) = (Polled::default(), String::new(), None);
    let (mut last_frame, mut last_shown) = (Instant::now(), Instant::now());

    while window.is_open() && app.is_running() {
        window.update();
        polled.send_changes(&window, &sender);
        events.try_iter().for_each(|event| app.handle(event));
        app.advance(std::mem::replace(&mut last_frame, Instant::now()).elapsed());

        if speaker.is_none() && app.sound().is_wanted() {
            let device = speaker::open(app.sound());
            speaker =
                Some(device.inspect_err(|_| app.notify("No sound device: the game is silent.")));
        }
        if title != app.title() {
            title = app.title();
            window.set_title(&title);
        }
        // On Windows minifb keeps pointing at the last picture, which a resize frees. So every
        // event must lead to a new picture before the next `update`.
        if app.has_changed() || last_shown.elapsed() > REFRESH {
            let (width, height) = app.size();
            window.update_with_buffer(app.draw(), width, height)?;
            polled.send_changes(&window, &sender);
            last_shown = Instant::now();
        }
        std::thread::sleep(FRAME.saturating_sub(last_frame.elapsed()));
    }
    Ok(())
}

fn open(fullscreen: bool) -> minifb::Result<Window> {
    let options = WindowOptions {
        resize: true,
        borderless: fullscreen,
        scale_mode: ScaleMode::UpperLeft,
        ..Default::default()
    };
    // minifb tells the screen's size only by fitting a window to it: here a flat one, then a tall one.
    let fitted = |width, height| {
        let options = WindowOptions { scale: Scale::FitScreen, resize: false, ..options };
        Window::new("sameseed", width, height, options).map(|window| window.get_size())
    };
    let (width, height) = if fullscreen { (fitted(8, 1)?.0, fitted(1, 4)?.1) } else { App::SIZE };
    let mut window = Window::new("sameseed", width, height, options)?;
    window.set_target_fps(0);
    if fullscreen {
        window.set_position(0, 0);
    }
    #[cfg(target_os = "linux")]
    {
        let icon: Vec<u64> = [64, 64].into_iter().chain(App::icon(64)).map(u64::from).collect();
        window.set_icon(minifb::Icon::Buffer(icon.as_ptr(), icon.len() as u32));
    }
    Ok(window)
}

/// Keys come by callback, because polling misses a tap that fits between two frames.
struct Keyboard {
    events: Sender<Event>,
    /// The first half of a character that Windows or macOS sends as two.
    surrogate: Option<u16>,
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let pair = |first| char::decode_utf16([first, code as u16]).next()?.ok();
        match char::from_u32(code).or(self.surrogate.take().and_then(pair)) {
            Some(typed) => _ = self.events.send(Event::Text(typed)),
            None => self.surrogate = Some(code as u16),
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Ok(key) = format!("{key:?}").parse() {
            _ = self.events.send(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
        }
    }
}

/// What minifb has no callback for, as it was last seen.
#[derive(Default)]
struct Polled {
    size: (usize, usize),
    pointer: (f32, f32),
    button: bool,
    active: bool,
}

impl Polled {
    fn send_changes(&mut self, window: &Window, events: &Sender<Event>) {
        let now = Self {
            size: window.get_size(),
            pointer: window.get_mouse_pos(MouseMode::Pass).unwrap_or(self.pointer),
            button: window.get_mouse_down(MouseButton::Left),
            // On macOS this is inverted, and changes only when the window first comes forward.
            active: cfg!(target_os = "macos") || window.is_active(),
        };
        let changes = [
            (now.size != self.size).then_some(Event::Resize(now.size.0, now.size.1)),
            (now.pointer != self.pointer).then_some(Event::MouseMove(now.pointer.0, now.pointer.1)),
            (now.button != self.button).then_some(if now.button {
                Event::MouseDown
            } else {
                Event::MouseUp
            }),
            // Each system has its own size of notch.
            window.get_scroll_wheel().map(|(_, notches)| Event::Scroll(notches.clamp(-2.0, 2.0))),
            (self.active && !now.active).then_some(Event::FocusLost),
        ];
        changes.into_iter().flatten().for_each(|event| _ = events.send(event));
        *self = now;
    }
}
