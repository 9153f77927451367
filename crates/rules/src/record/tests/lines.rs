//! Bytes as lines.

use super::*;

#[test]
fn lines_end_in_any_way_wherever_the_buffer_does() {
    for buffer in 4..12 {
        let mut lines = TextLines::new(
            "a\r\nb\rc\n\nfive!\ntoo long by far\r\nend".as_bytes(),
            buffer,
            5,
        )
        .unwrap();
        let found: Vec<_> = std::iter::from_fn(|| lines.next_line().unwrap()).collect();
        let whole = found
            .iter()
            .map(|line| if line.is_cut { "cut" } else { &line.text });
        assert_eq!(
            whole.collect::<Vec<_>>(),
            ["a", "b", "c", "", "five!", "cut", "end"]
        );
    }
}

#[test]
fn half_a_line_end_is_not_another_line() {
    let mut lines = TextLines::new("first\r\nsecond\r\nunfinished".as_bytes(), 64, 64).unwrap();
    for is_ready in [true, false] {
        lines.next_line().unwrap();
        assert_eq!(lines.is_ready(), is_ready);
    }
}
