//! One line of a large table, built without `format!`, which would take most of the run's time.

use std::io::{self, Write};

/// No cell needs quoting.
#[derive(Default)]
pub struct Row(Vec<u8>);

impl Row {
    pub fn text(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b',');
    }

    pub fn whole(&mut self, number: u64) {
        self.text(itoa::Buffer::new().format(number));
    }

    /// Three decimals of a measure that is never negative.
    pub fn measure(&mut self, value: Option<f64>) {
        if let Some(value) = value {
            let thousandths = (value * 1000.0 + 0.5) as u64;
            self.0.extend_from_slice(itoa::Buffer::new().format(thousandths / 1000).as_bytes());
            self.0.push(b'.');
            self.0.extend([100, 10, 1].map(|place| b'0' + (thousandths / place % 10) as u8));
        }
        self.0.push(b',');
    }

    /// Writes the line, and begins the next.
    pub fn end(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.0.pop();
        self.0.push(b'\n');
        let written = out.write_all(&self.0);
        self.0.clear();
        written
    }
}
