//! How each kind of terrain looks from above, and what stands on it.

use crate::toolkit::paint::{Color, Pen, Rect};

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Ground {
    Forest,
    Farmland,
    Meadow,
    Marsh,
    Water,
    Rock,
    Sand,
    Snow,
    Town,
    Road,
    Fence,
}

/// Each kind, and the words by which a terrain's name gives it away.
const WORDS: [(Ground, &[&str]); 11] = [
    (Ground::Fence, &["fence", "wall", "barrier"]),
    (Ground::Road, &["road", "highway", "motorway", "track", "rail"]),
    (Ground::Marsh, &["marsh", "swamp", "bog", "wetland", "reed"]),
    (Ground::Water, &["water", "river", "lake", "sea", "ocean", "stream", "pond"]),
    (Ground::Forest, &["forest", "wood", "tree", "jungle", "thicket", "bush", "scrub"]),
    (Ground::Farmland, &["farm", "crop", "field"]),
    (Ground::Meadow, &["meadow", "pasture", "grass", "valley"]),
    (Ground::Rock, &["rock", "cliff", "mountain", "stone", "ridge"]),
    (Ground::Sand, &["sand", "desert", "dune", "beach"]),
    (Ground::Snow, &["snow", "ice", "glacier"]),
    (Ground::Town, &["town", "city", "village", "urban", "house"]),
];

impl Ground {
    /// The kind that a word of `name` begins with.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let has =
            |word: &&str| name.split(|c: char| !c.is_alphabetic()).any(|own| own.starts_with(word));
        WORDS.iter().find(|(_, words)| words.iter().any(has)).map(|&(ground, _)| ground)
    }

    /// What is laid over the grass. Where grass grows, it shows through.
    pub fn color(self) -> Color {
        let (color, opacity) = match self {
            Self::Forest => (0x2f6b35, 0.72),
            Self::Farmland => (0xa87a45, 1.0),
            Self::Meadow => (0x86c24e, 0.5),
            Self::Marsh => (0x4f9484, 0.7),
            Self::Water => (0x4aa8d4, 1.0),
            Self::Rock => (0x96918a, 1.0),
            Self::Sand => (0xecd69c, 0.95),
            Self::Snow => (0xeef3f8, 1.0),
            Self::Town => (0xb9ada0, 1.0),
            Self::Road => (0x4c4e57, 1.0),
            Self::Fence => (0x6b4a2b, 0.25),
        };
        Color::rgb(color).alpha(opacity)
    }

    /// The share of its spots on which something stands.
    pub fn density(self) -> f32 {
        match self {
            Self::Forest => 0.8,
            Self::Town => 0.7,
            Self::Marsh | Self::Rock => 0.5,
            Self::Water | Self::Meadow => 0.22,
            Self::Farmland | Self::Sand | Self::Snow | Self::Road | Self::Fence => 0.0,
        }
    }

    /// Fills the sheet with what stands there, in one of two forms.
    pub fn draw_feature(self, pen: &mut Pen, is_other: bool) {
        let shadow = Color::BLACK.alpha(0.2);
        match self {
            Self::Forest if is_other => {
                pen.oval((54.0, 88.0), 28.0, 8.0, shadow);
                pen.line(&[(50.0, 86.0), (50.0, 70.0)], 8.0, Color::rgb(0x4a3320));
                for (top, half, color) in
                    [(38.0, 32.0, 0x1f5533), (20.0, 26.0, 0x286640), (4.0, 19.0, 0x357a4a)]
                {
                    let foot = top + 40.0;
                    pen.polygon(
                        &[(50.0, top), (50.0 + half, foot), (50.0 - half, foot)],
                        Color::rgb(color),
                    );
                }
            }
            Self::Forest => {
                pen.oval((54.0, 88.0), 30.0, 8.0, shadow);
                pen.line(&[(50.0, 86.0), (50.0, 60.0)], 9.0, Color::rgb(0x57391f));
                for centre in [(34.0, 52.0), (66.0, 52.0), (50.0, 34.0)] {
                    pen.disc(centre, 22.0, Color::rgb(0x2d7035));
                }
                pen.disc((43.0, 36.0), 16.0, Color::rgb(0x4a9143));
            }
            Self::Rock => {
                let peak = if is_other { (44.0, 22.0) } else { (52.0, 44.0) };
                pen.polygon(&[(14.0, 80.0), peak, (88.0, 80.0)], Color::rgb(0x6f6b69));
                pen.polygon(&[(14.0, 80.0), peak, (46.0, 80.0)], Color::rgb(0xbdb8af));
            }
            Self::Town => {
                let roof = Color::rgb(if is_other { 0xb5503c } else { 0x6b5f66 });
                pen.rect(Rect::new(28.0, 50.0, 44.0, 30.0), 0.0, Color::rgb(0xf3ead8));
                pen.polygon(&[(20.0, 52.0), (50.0, 24.0), (80.0, 52.0)], roof);
                pen.rect(Rect::new(44.0, 62.0, 12.0, 18.0), 0.0, roof);
            }
            Self::Marsh => {
                for (x, top) in [(36.0, 48.0), (50.0, 34.0), (64.0, 52.0)] {
                    pen.line(&[(x, 78.0), (x, top)], 4.0, Color::rgb(0x2f6140));
                    pen.line(&[(x, top), (x, top + 10.0)], 7.0, Color::rgb(0x5b3d22));
                }
            }
            Self::Water => {
                let wave = [(26.0, 52.0), (38.0, 42.0), (50.0, 58.0), (62.0, 42.0), (74.0, 52.0)];
                pen.curve(&wave, 4.5, Color::WHITE.alpha(0.5));
            }
            Self::Meadow => {
                let petal = Color::rgb(if is_other { 0xfff3b0 } else { 0xffffff }).alpha(0.8);
                for centre in [(36.0, 56.0), (58.0, 44.0), (62.0, 64.0)] {
                    pen.disc(centre, 4.0, petal);
                }
            }
            Self::Farmland | Self::Sand | Self::Snow | Self::Road | Self::Fence => {}
        }
    }
}
