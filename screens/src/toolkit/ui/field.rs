//! The widget that takes a line of text.

use super::{Ui, editor::Editor, theme::*};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;
use std::ops::RangeInclusive;

/// macOS sends its arrows and function keys as these characters.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

/// What a widget wants of the clipboard, which only the host can reach.
pub enum Clipboard {
    Copy(String),
    /// Its text is to arrive as if it were typed.
    Paste,
}

impl Ui {
    /// A line of text to edit, which shows `hint` while empty.
    pub fn field(&mut self, area: Rect, label: &str, text: &mut String, hint: &str) {
        let was_focused = self.is_next_focused();
        let focused = self.surface(area);
        let well = self.labelled(area, label).inset(4.0, 4.0);
        self.fill(well, RADIUS - 3.0, BACKGROUND.alpha(0.8));
        let line = well.inset(10.0, 0.0);
        if text.is_empty() {
            self.text(line.moved(3.0, 0.0), hint, BODY.color(MUTED.alpha(0.7)));
        }
        if !focused {
            self.text(line, &text, BODY);
            return;
        }
        let editor = self.focus.editor.take().filter(|editor| editor.fits(text));
        let mut editor = editor.unwrap_or_else(|| Editor::new(text));
        if self.is_painting() {
            self.paint_line(line, text, &mut editor);
        } else if was_focused && self.dragged(well) {
            self.place_caret(line, text, &mut editor);
        } else if self.clicked(area) {
            editor.select_all(text);
        } else if self.edit(text, &mut editor) {
            self.take_event();
        }
        self.focus.editor = Some(editor);
    }

    /// Draws the text, scrolled so that the caret shows.
    fn paint_line(&mut self, line: Rect, text: &str, editor: &mut Editor) {
        let edges = self.edges(text, BODY);
        let across = |byte| edges.iter().rfind(|edge| edge.0 <= byte).map_or(0.0, |edge| edge.1);
        let width = edges.iter().map(|edge| edge.1).fold(0.0, f32::max);
        let caret = across(editor.caret);
        editor.scroll = editor.scroll.min(width - line.w).max(caret - line.w).min(caret).max(0.0);

        let whole = Rect { x: line.x - editor.scroll, w: width + 20.0, ..line };
        let ends = [editor.selection().start, editor.selection().end].map(across);
        let mark = |from: f32, w: f32| Rect::new(whole.x + from, line.centre().1 - 10.0, w, 20.0);
        self.clipped(line.inset(-3.0, 0.0), |canvas| {
            let selected = mark(ends[0].min(ends[1]), (ends[1] - ends[0]).abs());
            canvas.fill(selected, 3.0, ACCENT.alpha(0.35));
            canvas.text(whole, text, BODY);
            canvas.fill(mark(caret, 1.5), 0.0, ACCENT);
        });
    }

    /// A press puts the caret under the pointer, and a drag selects.
    fn place_caret(&mut self, line: Rect, text: &str, editor: &mut Editor) {
        let pointer = self.pointer.0 - line.x + editor.scroll;
        let distance = |edge: &(usize, f32)| (edge.1 - pointer).abs();
        let edges = self.edges(text, BODY).into_iter().filter(|edge| text.is_char_boundary(edge.0));
        if let Some((byte, _)) = edges.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            editor.move_to(byte, self.is_shifted() || self.motion != (0.0, 0.0));
        }
    }

    /// Lets the event act on the text. Returns whether it was meant for it.
    fn edit(&mut self, text: &mut String, editor: &mut Editor) -> bool {
        match self.event() {
            Some(Event::KeyDown(key)) => self.edit_by_key(key, text, editor),
            // A space that comes first is the key that chose this screen.
            Some(Event::Text(' ')) if editor.selection() == (0..text.len()) => false,
            Some(Event::Text(typed)) if !typed.is_control() && !FUNCTION_KEYS.contains(&typed) => {
                editor.insert(text, typed);
                true
            }
            _ => false,
        }
    }

    fn edit_by_key(&mut self, key: Key, text: &mut String, editor: &mut Editor) -> bool {
        let (shifted, commanded) = (self.is_shifted(), self.is_commanded());
        let selection = editor.selection();
        let leaves_selection = !selection.is_empty() && !shifted && !commanded;
        match key {
            Key::Left if leaves_selection => editor.move_to(selection.start, false),
            Key::Right if leaves_selection => editor.move_to(selection.end, false),
            Key::Left => editor.move_to(editor.before(text, commanded), shifted),
            Key::Right => editor.move_to(editor.after(text, commanded), shifted),
            Key::Home => editor.move_to(0, shifted),
            Key::End => editor.move_to(text.len(), shifted),
            Key::Backspace => editor.delete_to(text, editor.before(text, commanded)),
            Key::Delete => editor.delete_to(text, editor.after(text, commanded)),
            Key::A if commanded => editor.select_all(text),
            Key::Z if commanded => editor.undo(text),
            Key::V if commanded => self.clipboard = Some(Clipboard::Paste),
            Key::Insert if shifted => self.clipboard = Some(Clipboard::Paste),
            Key::C | Key::X if commanded && !selection.is_empty() => {
                self.clipboard = Some(Clipboard::Copy(text[selection].into()));
                if key == Key::X {
                    editor.delete_to(text, editor.caret);
                }
            }
            _ => return false,
        }
        true
    }
}
