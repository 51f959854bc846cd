//! Parsers for the values of options.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

/// Beyond this, a float no longer holds every whole number.
const MOST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Reads a whole number as people and `seq` write one: `10_000`, `1e4`, `4.0` or `08`.
///
/// ```
/// assert_eq!(desktop::whole_number::<u32>("1e4")?, 10_000);
/// # anyhow::Ok(())
/// ```
pub fn whole_number<T: TryFrom<u64>>(text: &str) -> Result<T> {
    let plain = text.trim().replace('_', "");
    if let Some(thousands) = plain.strip_suffix(".000") {
        bail!("write {thousands} or {thousands}000, since a point can stand for either");
    }
    let number = match plain.parse::<u64>() {
        Ok(exact) => exact,
        Err(_) => {
            let float = plain.parse::<f64>().unwrap_or(f64::NAN);
            ensure!(float >= 0.0 && float.fract() == 0.0, "a whole number from 0 up is needed");
            ensure!(float < MOST_EXACT_FLOAT, "it is too large");
            float as u64
        }
    };
    T::try_from(number).ok().context("it is too large")
}

/// A parser of [whole numbers](whole_number) within a range.
pub fn whole_number_in(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64> + Clone {
    move |text| {
        let number = whole_number(text)?;
        ensure!(number >= *range.start(), "it must be at least {}", range.start());
        ensure!(number <= *range.end(), "it must be at most {}", range.end());
        Ok(number)
    }
}

/// Splits `KEY=VALUE`.
pub fn key_and_value(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

#[cfg(test)]
mod tests {
    use super::whole_number;

    #[test]
    fn whole_numbers_read_as_people_write_them() {
        for text in ["8000", "8_000", "8e3", "8E+03", "8000.0", "08000", "+8000", " 8000\r"] {
            assert_eq!(whole_number::<u64>(text).unwrap(), 8000, "{text}");
        }
        assert_eq!(whole_number::<u64>("18446744073709551615").unwrap(), u64::MAX);
    }

    #[test]
    fn what_is_not_surely_one_whole_number_is_refused() {
        for text in ["", "-1", "1.5", "8.000", "8,000", "nan", "inf", "9007199254740993.0", "1e99"]
        {
            assert!(whole_number::<u64>(text).is_err(), "{text}");
        }
        assert!(whole_number::<u8>("256").is_err());
    }
}
