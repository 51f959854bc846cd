/// A hash of a sequence of words that is the same on every platform and in every release.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Digest {
    /// Each word goes through the SplitMix64 finaliser, a bijection, so a change to any one word
    /// changes the result.
    pub fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        for word in words {
            let mut z = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
            z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            self.0 = z ^ (z >> 31);
        }
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}

/// Adds a word to a hash that needs to be fast rather than lasting: one multiplication, whose two
/// halves are folded together.
#[inline]
pub(crate) fn quick_hash(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> u64::BITS) as u64
}
