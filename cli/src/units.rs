//! Sizes, times and counts as people read and write them.

use std::time::Duration;

pub use merels_local::{least_size, size};

const SIZES: &str = "write a size as 4G, 1.5GB or 512MiB";

/// Reads `4G`, `1.5 GB`, `512MiB` or a number of bytes.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size_or_zero(text)?;
    if bytes > 0 { Ok(bytes) } else { Err(SIZES) }
}

pub fn parse_size_or_zero(text: &str) -> Result<u64, &'static str> {
    text.trim()
        .parse::<bytesize::ByteSize>()
        .map(|size| size.as_u64())
        .or(Err(SIZES))
}

pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ ..10.0 => format!("{seconds:.1} s"),
        seconds @ ..100.0 => format!("{seconds:.0} s"),
        seconds @ ..6000.0 => format!("{:.1} min", seconds / 60.0),
        seconds => format!("{:.1} h", seconds / 3600.0),
    }
}

pub fn threads(count: usize) -> String {
    format!("{count} thread{}", if count == 1 { "" } else { "s" })
}

/// A share in whole percent. A share that would only be rounded to 0 or 100 is `<1` or `>99`.
pub fn percent(part: u64, whole: u64) -> String {
    match (100.0 * part as f64 / whole as f64).round() as u8 {
        0 if part > 0 => "<1".into(),
        100 if part < whole => ">99".into(),
        rounded => rounded.to_string(),
    }
}

/// With commas between the thousands.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_both_systems() {
        let read = ["4G", "1.5 gb", "512MiB", "2000"].map(parse_size);
        assert_eq!(
            read,
            [4_000_000_000, 1_500_000_000, 512 << 20, 2000].map(Ok)
        );
        assert!(
            ["", "G", "-1G", "4X", "1e9", "lots"]
                .iter()
                .all(|text| parse_size(text).is_err())
        );
    }

    #[test]
    fn a_least_size_is_enough_when_it_is_typed_back() {
        assert_eq!(least_size(2_850_000_001), "2.86 GB");
        for step in (3..=9).map(|power| 10_u64.pow(power)) {
            for round in (100..=1000).map(|figures| figures * step) {
                for bytes in [round - 1, round, round + 1] {
                    let typed = parse_size(&least_size(bytes)).unwrap();
                    assert!((bytes..=round + round / 100).contains(&typed), "{bytes}");
                }
            }
        }
    }

    #[test]
    fn a_share_is_never_rounded_to_nothing_or_all() {
        assert_eq!(
            [0, 1, 500, 999, 1000].map(|part| percent(part, 1000)),
            ["0", "<1", "50", ">99", "100"]
        );
    }

    #[test]
    fn sizes_are_written_to_three_figures() {
        assert_eq!(
            [1_234_000_000, 56_700_000, 890_000].map(size),
            ["1.23 GB", "56.7 MB", "890 kB"]
        );
    }
}
