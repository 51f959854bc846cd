//! Colours, and the arithmetic that blends pixels.

/// `0xAARRGGBB`, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    pub const BLACK: Self = Self::rgb(0);
    pub const WHITE: Self = Self::rgb(0xffffff);

    pub const fn rgb(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// This colour with its opacity multiplied by `opacity`.
    pub const fn alpha(self, opacity: f32) -> Self {
        let alpha = (self.0 >> 24) as f32 * opacity.clamp(0.0, 1.0);
        Self(self.0 & 0xffffff | (alpha as u32) << 24)
    }

    pub const fn with_opacity_of(self, other: Self) -> Self {
        Self(self.0 & 0xffffff | other.0 & 0xff00_0000)
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        Self(mix(self.0, other.0, (share.clamp(0.0, 1.0) * 256.0) as u32))
    }

    pub fn lighter(self, share: f32) -> Self {
        self.toward(Self::WHITE, share)
    }

    pub fn darker(self, share: f32) -> Self {
        self.toward(Self::BLACK, share)
    }

    /// How light it looks, from 0 to 1.
    pub fn lightness(self) -> f32 {
        let [_, red, green, blue] = self.0.to_be_bytes().map(f32::from);
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    pub(super) fn premultiplied(self) -> u32 {
        dim(self.0 | 0xff00_0000, weight(self.0 >> 24))
    }
}

/// Every other channel. The gaps leave room for each to be multiplied by a weight.
const EVEN: u32 = 0x00ff_00ff;

/// `a`, moved `weight` 256ths of the way to `b`. Each multiplication serves two channels.
#[inline]
pub fn mix(a: u32, b: u32, weight: u32) -> u32 {
    let blend = |a: u32, b: u32| (a & EVEN) * (256 - weight) + (b & EVEN) * weight;
    (blend(a, b) >> 8 & EVEN) | (blend(a >> 8, b >> 8) & !EVEN)
}

/// Every channel times `weight` 256ths.
#[inline]
pub(super) fn dim(pixel: u32, weight: u32) -> u32 {
    mix(0, pixel, weight)
}

/// An alpha of 0 to 255 as a weight of 0 to 256.
#[inline]
pub(super) fn weight(alpha: u32) -> u32 {
    alpha + (alpha >> 7)
}

/// One premultiplied pixel laid over another.
#[inline]
pub(super) fn over(top: u32, under: u32) -> u32 {
    top.wrapping_add(dim(under, 256 - (top >> 24)))
}
