/// The least room for a mark's label, in pixels.
const PIXELS_A_MARK_ACROSS: f64 = 56.0;
const PIXELS_A_MARK_UP: f64 = 28.0;
/// Keeps rounding errors from adding or dropping a mark or a decimal.
const SLACK: f64 = 1e-6;

/// Maps values to pixels, with marks at multiples of 1, 2 or 5 times a power of ten.
pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
    /// Where `low` and `high` are drawn.
    pixels: [f64; 2],
}

impl Axis {
    /// An axis from the least value to the greatest. One for counts has marks only at whole numbers.
    pub fn new(values: impl Iterator<Item = f64> + Clone, pixels: [f64; 2], counts: bool) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or_default();
        let mut high = values.reduce(f64::max).unwrap_or_default();
        if high - low < SLACK {
            high = low + 1.0;
        }
        let [from, to] = pixels;
        let pixels_a_mark = if from < to { PIXELS_A_MARK_ACROSS } else { PIXELS_A_MARK_UP };
        let least = (high - low) * pixels_a_mark / (to - from).abs();
        let power = 10f64.powf(least.log10().floor());
        let multiple = [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0);
        let step = if counts { (multiple * power).max(1.0) } else { multiple * power };
        Self { low, high, step, pixels }
    }

    /// Widens the axis so that it ends on marks.
    pub fn rounded(self) -> Self {
        let low = (self.low / self.step).floor() * self.step;
        let high = (self.high / self.step).ceil() * self.step;
        Self { low, high, ..self }
    }

    pub fn place(&self, value: f64) -> f64 {
        let [from, to] = self.pixels;
        from + (to - from) * (value - self.low) / (self.high - self.low)
    }

    /// Each mark's pixel and label.
    pub fn marks(&self) -> Vec<(f64, String)> {
        let (unit, suffix) = match self.high {
            1e6.. if self.step >= 1e4 => (1e6, "M"),
            1e4.. if self.step >= 1e2 => (1e3, "k"),
            _ => (1.0, ""),
        };
        let decimals = (-(self.step / unit).log10() - SLACK).ceil().max(0.0) as usize;
        let first = (self.low / self.step - SLACK).ceil() as i64;
        let last = (self.high / self.step + SLACK) as i64;
        let mut marks = Vec::new();
        for index in first..=last {
            let value = index as f64 * self.step;
            let label = if index == 0 {
                "0".into()
            } else {
                format!("{:.decimals$}{suffix}", value / unit)
            };
            marks.push((self.place(value), label));
        }
        marks
    }
}
