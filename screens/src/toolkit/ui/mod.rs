//! Widgets in immediate mode: a screen describes itself by calling them.
//!
//! The same description runs in two ways: once for each event, with painting off, and once for
//! each frame, with no event. So every event is handled alone, however many come in one frame.

mod editor;
mod field;
mod focus;
pub mod format;
mod icons;
mod layout;
mod list;
pub mod theme;
mod widgets;

pub use editor::LONGEST_LINE;
pub use field::Clipboard;
pub use focus::Focus;
pub use icons::Icon;

use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::{Canvas, Point, Rect, SystemFonts};
use std::ops::{Deref, DerefMut};

/// A press that moves fewer points than this is a click, and not a drag.
const CLICK_TRAVEL: f32 = 5.0;

/// The canvas, and the input that the widgets on it respond to.
pub struct Ui {
    canvas: Canvas,
    focus: Focus,
    pub pointer: Point,
    /// How far the pointer moved in this event.
    pub motion: Point,
    /// Where the mouse button went down, while it is held.
    grip: Option<Point>,
    /// How far the pointer has moved since then.
    travel: f32,
    held: Vec<Key>,
    /// The event of this pass, until a widget takes it.
    event: Option<Event>,
    is_repeat: bool,
    /// Whether widgets are under a dialog, and only to be looked at.
    covered: bool,
    /// How many widgets of this pass the keyboard can reach, so far.
    focusable: usize,
    /// Where each of them lies, by its number. A list's rows are left out.
    places: Vec<Rect>,
    has_dialog: bool,
    /// What this pass has asked of the clipboard.
    pub clipboard: Option<Clipboard>,
    /// The tool under the pointer, and what to say of it.
    tip: Option<(Rect, String)>,
}

impl Ui {
    pub fn new(fonts: SystemFonts) -> Self {
        Self {
            canvas: Canvas::new(fonts),
            focus: Focus::default(),
            pointer: (-1.0, -1.0),
            motion: (0.0, 0.0),
            grip: None,
            travel: 0.0,
            held: vec![],
            event: None,
            is_repeat: false,
            covered: false,
            focusable: 0,
            places: vec![],
            has_dialog: false,
            clipboard: None,
            tip: None,
        }
    }

    /// Runs `describe` to handle `event` or, without one, to paint.
    pub fn pass(
        &mut self,
        focus: &mut Focus,
        event: Option<Event>,
        describe: impl FnOnce(&mut Self),
    ) {
        self.focus = std::mem::take(focus);
        self.event = event;
        self.motion = (0.0, 0.0);
        self.is_repeat = false;
        self.focusable = 0;
        self.places.clear();
        self.has_dialog = false;
        if let Some(event) = event {
            self.track(event);
        }
        self.begin(event.is_none());
        describe(self);
        self.show_tip();
        if matches!(event, Some(Event::MouseUp | Event::FocusLost)) {
            self.grip = None;
        }
        if !self.has_dialog {
            self.enter_dialog("");
        }
        self.move_focus();
        *focus = std::mem::take(&mut self.focus);
    }

    /// Keeps up with the keys that are held, the pointer and the window's size.
    fn track(&mut self, event: Event) {
        match event {
            Event::KeyDown(key) if self.is_held(key) => self.is_repeat = true,
            Event::KeyDown(key) => self.held.push(key),
            Event::KeyUp(key) => self.held.retain(|&held| held != key),
            Event::MouseMove(x, y) => {
                let (x, y) = (x / self.scale, y / self.scale);
                self.motion = (x - self.pointer.0, y - self.pointer.1);
                self.pointer = (x, y);
                self.travel += self.motion.0.hypot(self.motion.1);
            }
            Event::MouseDown => {
                self.grip = Some(self.pointer);
                self.travel = 0.0;
            }
            Event::Resize(width, height) => self.resize(width, height),
            Event::FocusLost => self.held.clear(),
            Event::Text(_) | Event::MouseUp | Event::Scroll(_) => {}
        }
    }

    /// Describes widgets that, if `covered`, lie under a dialog and take no input.
    pub fn under<T>(&mut self, covered: bool, describe: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.covered;
        self.covered |= covered;
        let result = describe(self);
        self.covered = outer;
        result
    }

    /// The event, unless a widget has taken it or a dialog lies on top.
    pub fn event(&self) -> Option<Event> {
        if self.covered { None } else { self.event }
    }

    /// Keeps the event from every later widget.
    pub fn take_event(&mut self) {
        self.event = None;
    }

    /// Whether the event is `event`, which is then taken.
    pub fn got(&mut self, event: Event) -> bool {
        let got = self.event() == Some(event);
        if got {
            self.take_event();
        }
        got
    }

    /// Whether `key` has just gone down.
    pub fn pressed(&mut self, key: Key) -> bool {
        !self.is_repeat && self.repeated(key)
    }

    /// Whether `key` has just gone down, or the system repeated it.
    pub fn repeated(&mut self, key: Key) -> bool {
        self.got(Event::KeyDown(key))
    }

    /// Whether either Enter key has just gone down.
    pub fn entered(&mut self) -> bool {
        self.pressed(Key::Enter) || self.pressed(Key::NumPadEnter)
    }

    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    pub fn is_shifted(&self) -> bool {
        self.is_held(Key::LeftShift) || self.is_held(Key::RightShift)
    }

    /// Whether Ctrl is held, or a Mac's ⌘. With Alt as well, it is the AltGr of Windows.
    pub fn is_commanded(&self) -> bool {
        let commands = [Key::LeftCtrl, Key::RightCtrl, Key::LeftSuper, Key::RightSuper];
        commands.iter().any(|&key| self.is_held(key)) && !self.is_held(Key::RightAlt)
    }

    /// The way that the arrow keys point: -1, 0 or 1 across, and the same down.
    pub fn arrows(&self) -> Point {
        let axis = |less, more| f32::from(self.is_held(more)) - f32::from(self.is_held(less));
        (axis(Key::Left, Key::Right), axis(Key::Up, Key::Down))
    }

    pub fn hovers(&self, area: Rect) -> bool {
        !self.covered && area.contains(self.pointer)
    }

    pub fn clicked(&mut self, area: Rect) -> bool {
        let clicked = self.hovers(area) && self.got(Event::MouseDown);
        if clicked {
            self.grip = None;
        }
        clicked
    }

    /// Where in `area` the mouse button went down, while it is held.
    pub fn grip(&self, area: Rect) -> Option<Point> {
        self.grip.filter(|&grip| !self.covered && area.contains(grip))
    }

    /// Whether the pointer is still about where the button went down.
    pub fn is_click(&self) -> bool {
        self.travel < CLICK_TRAVEL
    }

    /// Whether the pointer has just taken hold of `area`, or moved while holding it.
    pub fn dragged(&mut self, area: Rect) -> bool {
        let moved = matches!(self.event(), Some(Event::MouseDown | Event::MouseMove(..)));
        let dragged = moved && self.grip(area).is_some();
        if dragged {
            self.take_event();
        }
        dragged
    }

    /// The notches that the wheel turned over `area`.
    pub fn scrolled(&mut self, area: Rect) -> Option<f32> {
        match self.event() {
            Some(Event::Scroll(notches)) if self.hovers(area) => {
                self.take_event();
                Some(notches)
            }
            _ => None,
        }
    }
}

impl Deref for Ui {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Ui {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}
