//! Which picture and colours each species gets.

use crate::toolkit::paint::Color;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Kind {
    Lion,
    Tiger,
    Cheetah,
    Wolf,
    Lynx,
    Deer,
    Zebra,
    Antelope,
    Buffalo,
    Giraffe,
    Elk,
}

/// Each kind under its species' name, in the order in which they are lent to other species.
const HUNTERS: [(Kind, &str); 5] = [
    (Kind::Wolf, "wolf"),
    (Kind::Cheetah, "cheetah"),
    (Kind::Tiger, "tiger"),
    (Kind::Lion, "lion"),
    (Kind::Lynx, "lynx"),
];
const GRAZERS: [(Kind, &str); 6] = [
    (Kind::Antelope, "antelope"),
    (Kind::Buffalo, "buffalo"),
    (Kind::Giraffe, "giraffe"),
    (Kind::Zebra, "zebra"),
    (Kind::Deer, "deer"),
    (Kind::Elk, "elk"),
];

impl Kind {
    fn named(name: &str) -> Option<Self> {
        let (kind, _) =
            HUNTERS.iter().chain(&GRAZERS).find(|(_, own)| own.eq_ignore_ascii_case(name))?;
        Some(*kind)
    }
}

/// How one species is drawn.
#[derive(Clone, Copy, Hash)]
pub struct Look {
    pub(super) kind: Kind,
    pub(super) coat: Color,
    /// Its colour as a dot and in charts.
    pub color: Color,
}

impl Look {
    pub fn of(kind: Kind) -> Self {
        let (coat, color) = match kind {
            Kind::Lion => (0xe9b04f, 0xffc93c),
            Kind::Tiger => (0xf5812a, 0xff5f45),
            Kind::Cheetah => (0xf0d080, 0xff8fd0),
            Kind::Wolf => (0x747d8c, 0xb79bff),
            Kind::Lynx => (0xd9b38a, 0xff8a5c),
            Kind::Deer => (0xb06c38, 0x62c9ff),
            Kind::Zebra => (0xf7f5f0, 0xf7f5f0),
            Kind::Antelope => (0xd9a878, 0x5ff0c8),
            Kind::Buffalo => (0x5b4a44, 0x7f95ff),
            Kind::Elk => (0xb98750, 0xffc46b),
            Kind::Giraffe => (0xf2c869, 0xd8f55a),
        };
        Self { kind, coat: Color::rgb(coat), color: Color::rgb(color) }
    }

    /// A look for each species, given its name and whether it hunts. A name with no picture of its
    /// own takes one that is free, or failing that a used one in another colour.
    pub fn for_species(species: &[(&str, bool)]) -> Vec<Self> {
        let mut used: Vec<Kind> =
            species.iter().filter_map(|(name, _)| Kind::named(name)).collect();
        let mut looks = Vec::new();
        for (index, &(name, hunts)) in species.iter().enumerate() {
            let kinds = if hunts { &HUNTERS[..] } else { &GRAZERS[..] };
            let free = kinds.iter().map(|&(kind, _)| kind).find(|kind| !used.contains(kind));
            if let Some(kind) = Kind::named(name).or(free) {
                used.push(kind);
                looks.push(Self::of(kind));
            } else {
                // Multiples of the golden ratio give neighbours in the list unlike colours.
                let color = Color::rgb((index as u32).wrapping_mul(0x9e37_79b9) >> 8).lighter(0.35);
                looks.push(Self { kind: kinds[index % kinds.len()].0, coat: color, color });
            }
        }
        looks
    }
}
