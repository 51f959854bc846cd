//! Text as pictures. No other file knows cosmic-text.

use super::{Color, Picture};
use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Ellipsize, EllipsizeHeightLimit, Family, FeatureTag,
    FontFeatures, FontSystem, Metrics, Shaping, SwashCache, Weight,
    fontdb::{Database, Source},
};
use std::sync::Arc;

const LINE_HEIGHT: f32 = 1.35;
/// So many pixels hold any line that a field can.
const ENDLESS_LINE: usize = 100_000;
const PARAGRAPH_SEPARATOR: char = '\u{2029}';

/// How a text looks, and where in its box it sits.
#[derive(Clone, Copy)]
pub struct Style {
    pub(super) size: f32,
    pub(super) bold: bool,
    pub(super) color: Color,
    /// From 0, at the left, to 1, at the right.
    pub(super) across: f32,
}

impl Style {
    pub const fn new(size: f32, color: Color) -> Self {
        Self { size, bold: false, color, across: 0.0 }
    }

    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centre(self) -> Self {
        Self { across: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { across: 1.0, ..self }
    }

    pub const fn aligned_as(self, other: Self) -> Self {
        Self { across: other.across, ..self }
    }
}

/// The fonts that a host has to offer, such as those installed on the system.
#[derive(Default)]
pub struct SystemFonts {
    /// Any number of fonts.
    pub database: Database,
    /// The user's language, such as `zh-CN`. It decides between fonts for the same characters.
    pub locale: String,
}

/// Inter, and the system's fonts for the scripts that it lacks.
pub(super) struct Fonts {
    system: FontSystem,
    glyphs: SwashCache,
}

impl Fonts {
    pub fn new(SystemFonts { mut database, locale }: SystemFonts) -> Self {
        database.load_font_source(Source::Binary(Arc::new(damascene_fonts_inter::INTER_VARIABLE)));
        Self {
            system: FontSystem::new_with_locale_and_db(locale, database),
            glyphs: SwashCache::new(),
        }
    }

    /// Forgets the glyphs drawn so far, which are of no use at another window size.
    pub fn clear(&mut self) {
        self.glyphs = SwashCache::new();
    }

    /// The shape of `text`, wrapped to a box of this many pixels and cut short with an ellipsis.
    pub fn render(&mut self, text: &str, style: Style, width: usize, height: usize) -> Picture {
        let buffer = self.lay_out(text, style, width, height);
        let used = buffer.layout_runs().map(|run| run.line_w).fold(0.0, f32::max);
        let rows = buffer.layout_runs().count() * buffer.metrics().line_height as usize;
        let mut picture = Picture::blank(used as usize + 2, rows);
        let white = cosmic_text::Color::rgb(255, 255, 255);
        for run in buffer.layout_runs() {
            // The last line that may be cut short begins with the space at which it was wrapped.
            let space = match run.glyphs.first() {
                Some(first) if first.start > 0 && &run.text[first.start..first.end] == " " => {
                    first.w
                }
                _ => 0.0,
            };
            let indent = (used - run.line_w + space) * style.across - space;
            for glyph in run.glyphs {
                let glyph = glyph.physical((indent, run.line_y), 1.0);
                self.glyphs.with_pixels(&mut self.system, glyph.cache_key, white, |x, y, color| {
                    // Where glyphs overlap, the more opaque one counts.
                    for pixel in picture.span(glyph.y + y, glyph.x + x, glyph.x + x + 1) {
                        *pixel = color.0.max(*pixel);
                    }
                });
            }
        }
        picture
    }

    /// Where each character of one line starts and where the last ends: the byte, and the pixel.
    pub fn edges(&mut self, text: &str, style: Style) -> Vec<(usize, f32)> {
        let buffer = self.lay_out(text, style, ENDLESS_LINE, 0);
        let mut edges = vec![(0, 0.0)];
        for run in buffer.layout_runs() {
            for glyph in run.glyphs {
                let end = if glyph.level.is_rtl() { glyph.x } else { glyph.x + glyph.w };
                edges.push((glyph.end, end));
            }
        }
        edges.sort_by_key(|&(byte, _)| byte);
        edges
    }

    fn lay_out(&mut self, text: &str, style: Style, width: usize, height: usize) -> Buffer {
        let size = style.size.max(1.0);
        let line_height = (size * LINE_HEIGHT).round();
        let lines = (height / line_height as usize).max(1);
        // Digits of equal width keep a running number from trembling.
        let is_number = !text.contains(char::is_alphabetic);
        let mut features = FontFeatures::new();
        features.set(FeatureTag::new(b"tnum"), is_number.into());
        let attrs = Attrs::new()
            .family(Family::Name("Inter Variable"))
            .weight(if style.bold { Weight::BOLD } else { Weight::NORMAL })
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING)
            .font_features(features);

        // Only a newline may start a paragraph. At any other break, cosmic-text panics if the
        // text before it and after it runs in different directions.
        let is_other_break = |c: char| (c.is_control() && c != '\n') || c == PARAGRAPH_SEPARATOR;
        let text = text.replace(is_other_break, " ");
        let mut buffer = Buffer::new_empty(Metrics::new(size, line_height));
        buffer.set_size(Some(width as f32), Some(lines as f32 * line_height));
        buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(lines)));
        buffer.set_text(&text, &attrs, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_line_starts_under_the_first() {
        let picture = Fonts::new(SystemFonts::default()).render(
            "HHHH HHHH",
            Style::new(20.0, Color::WHITE),
            90,
            54,
        );
        let (first, second) = picture.pixels.split_at(27 * picture.width);
        let margin = |line: &[u32]| {
            let inked = line.iter().enumerate().filter(|(_, pixel)| *pixel >> 24 > 0);
            inked.map(|(at, _)| at % picture.width).min().unwrap()
        };
        assert_eq!(margin(first), margin(second));
    }
}
