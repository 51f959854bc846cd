use std::sync::atomic::{AtomicU64, Ordering};

use chrono::{Local, TimeZone, Utc};

/// The time, made to rise with each call so that two quick saves still have an order.
pub(crate) fn now_ms() -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_max(Utc::now().timestamp_millis().max(0) as u64, Ordering::Relaxed);
    LATEST.fetch_add(1, Ordering::Relaxed)
}

/// A stored time, in milliseconds since 1970, as local `2027-01-31 23:59`.
pub fn format_date(ms: u64) -> String {
    let time = Local.timestamp_millis_opt(ms as i64).single();
    time.map_or_else(String::new, |time| time.format("%Y-%m-%d %H:%M").to_string())
}
