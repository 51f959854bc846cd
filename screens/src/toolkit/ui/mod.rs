//! Widgets in immediate mode: a screen describes itself by calling them.
//!
//! The same description runs once for each event, with painting off, and once for each frame, with
//! no event. So no event is merged with another, and each shows in the next frame.

pub mod format;
mod icons;
mod layout;
pub mod theme;
mod widgets;

pub use icons::Icon;

use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::{Canvas, Point, Rect, SystemFonts};
use std::ops::{Deref, DerefMut};

/// Where the keyboard is among a screen's widgets, which count in the order they are called.
#[derive(Default)]
pub struct Focus {
    index: usize,
    /// The dialog that `index` counts in.
    dialog: String,
    /// Whether the focused field has been typed in. Until then, typing replaces its text.
    editing: bool,
    /// The first row that shows of the screen's list.
    scroll: usize,
}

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
    focusable: usize,
    has_dialog: bool,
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
            has_dialog: false,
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
        (self.event, self.motion, self.focusable, self.has_dialog) = (event, (0.0, 0.0), 0, false);
        self.is_repeat = matches!(event, Some(Event::KeyDown(key)) if self.is_held(key));
        match event {
            Some(Event::KeyDown(key)) if !self.is_repeat => self.held.push(key),
            Some(Event::KeyUp(key)) => self.held.retain(|&held| held != key),
            Some(Event::MouseMove(x, y)) => {
                let (x, y) = (x / self.scale, y / self.scale);
                self.motion = (x - self.pointer.0, y - self.pointer.1);
                self.pointer = (x, y);
                self.travel += self.motion.0.hypot(self.motion.1);
            }
            Some(Event::MouseDown) => (self.grip, self.travel) = (Some(self.pointer), 0.0),
            Some(Event::Resize(width, height)) => self.resize(width, height),
            Some(Event::FocusLost) => self.held.clear(),
            _ => {}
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

    /// Describes widgets that, if `covered`, lie under a dialog and take no input.
    pub fn under<T>(&mut self, covered: bool, describe: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.covered;
        self.covered |= covered;
        let result = describe(self);
        self.covered = outer;
        result
    }

    /// Takes the event, if `pick` finds a use for it.
    pub fn take<T>(&mut self, pick: impl FnOnce(Event) -> Option<T>) -> Option<T> {
        let picked = pick(self.event.filter(|_| !self.covered)?)?;
        self.event = None;
        Some(picked)
    }

    /// Whether the event is `event`, which is then taken.
    pub fn got(&mut self, event: Event) -> bool {
        self.take(|actual| (actual == event).then_some(())).is_some()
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
        self.travel < 5.0
    }

    /// Whether the pointer has just taken hold of `area`, or moved while holding it.
    pub fn dragged(&mut self, area: Rect) -> bool {
        let moves = |event| matches!(event, Event::MouseDown | Event::MouseMove(..)).then_some(());
        self.grip(area).is_some() && self.take(moves).is_some()
    }

    /// The notches that the wheel turned over `area`.
    pub fn scrolled(&mut self, area: Rect) -> Option<f32> {
        let hovers = self.hovers(area);
        self.take(|event| match event {
            Event::Scroll(notches) if hovers => Some(notches),
            _ => None,
        })
    }

    /// Counts a widget that the keyboard can reach, and tells whether it has the focus.
    fn claim_focus(&mut self, area: Rect) -> bool {
        if self.covered {
            return false;
        }
        if self.event == Some(Event::MouseDown) && self.hovers(area) {
            (self.focus.index, self.focus.editing) = (self.focusable, false);
        }
        self.focusable += 1;
        self.focus.index + 1 == self.focusable
    }

    fn enter_dialog(&mut self, title: &str) {
        if self.focus.dialog != title {
            self.focus = Focus { dialog: title.to_owned(), ..Focus::default() };
        }
    }

    /// Arrows and Tab that no widget wanted move the focus.
    fn move_focus(&mut self) {
        let count = self.focusable.max(1);
        self.focus.index = self.focus.index.min(count - 1);
        let step = match self.event {
            Some(Event::KeyDown(Key::Tab)) if self.is_shifted() => count - 1,
            Some(Event::KeyDown(Key::Up | Key::Left)) => count - 1,
            Some(Event::KeyDown(Key::Down | Key::Right | Key::Tab)) => 1,
            _ => return,
        };
        (self.focus.index, self.focus.editing) = ((self.focus.index + step) % count, false);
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
