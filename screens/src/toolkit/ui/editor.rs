//! Editing one line of text: the caret, the selection and undoing.

use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The most characters that a line takes.
pub const LONGEST_LINE: usize = 400;

/// The state of the field that has the focus. Places are bytes of its text.
pub struct Editor {
    pub caret: usize,
    /// The other end of the selection. With nothing selected, it is at the caret.
    anchor: usize,
    /// The text before each edit, the latest last.
    earlier: Vec<String>,
    /// Whether the last thing done was typing. A run of it is undone at once.
    typing: bool,
    /// How many points of the text have scrolled out on the left.
    pub scroll: f32,
}

impl Editor {
    /// With all of `text` selected, so that typing replaces it.
    pub fn new(text: &str) -> Self {
        Self { caret: text.len(), anchor: 0, earlier: vec![], typing: false, scroll: 0.0 }
    }

    /// False if something else has changed the text, so that the places may mean nothing.
    pub fn fits(&self, text: &str) -> bool {
        text.is_char_boundary(self.caret) && text.is_char_boundary(self.anchor)
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn select_all(&mut self, text: &str) {
        self.move_to(0, false);
        self.move_to(text.len(), true);
    }

    pub fn move_to(&mut self, place: usize, selecting: bool) {
        self.caret = place;
        self.typing = false;
        if !selecting {
            self.anchor = place;
        }
    }

    /// The place one character before the caret, or at the start of a word.
    pub fn before(&self, text: &str, by_word: bool) -> usize {
        let passed = &text[..self.caret];
        let found = if by_word {
            passed.unicode_word_indices().next_back()
        } else {
            passed.grapheme_indices(true).next_back()
        };
        found.map_or(0, |(start, _)| start)
    }

    /// The place one character after the caret, or at the end of a word.
    pub fn after(&self, text: &str, by_word: bool) -> usize {
        let rest = &text[self.caret..];
        let found = if by_word {
            rest.unicode_word_indices().next()
        } else {
            rest.grapheme_indices(true).next()
        };
        found.map_or(text.len(), |(start, piece)| self.caret + start + piece.len())
    }

    /// Puts a character in place of the selection.
    pub fn insert(&mut self, text: &mut String, typed: char) {
        if self.selection().is_empty() && text.chars().count() >= LONGEST_LINE {
            return;
        }
        if !self.typing {
            self.earlier.push(text.clone());
        }
        let selection = self.selection();
        text.replace_range(selection.clone(), typed.encode_utf8(&mut [0; 4]));
        self.move_to(selection.start + typed.len_utf8(), false);
        self.typing = true;
    }

    /// Removes the selection or, if there is none, all between the caret and `place`.
    pub fn delete_to(&mut self, text: &mut String, place: usize) {
        if self.selection().is_empty() {
            self.anchor = place;
        }
        let selection = self.selection();
        if !selection.is_empty() {
            self.earlier.push(text.clone());
        }
        text.replace_range(selection.clone(), "");
        self.move_to(selection.start, false);
    }

    pub fn undo(&mut self, text: &mut String) {
        if let Some(earlier) = self.earlier.pop() {
            *text = earlier;
            self.move_to(text.len(), false);
        }
    }
}
