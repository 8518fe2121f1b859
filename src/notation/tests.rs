use super::*;

#[test]
fn rows_after_z_are_aa_ab_and_so_on() {
    for (name, row) in [("A1", 1), ("Z1", 26), ("AA1", 27), ("AB1", 28), ("AZ1", 52), ("BA1", 53)] {
        assert_eq!(name.parse(), Ok(Cell::new(row, 1)));
        assert_eq!(Cell::new(row, 1).to_string(), name);
    }
}

#[test]
fn typed_turns_get_the_canonical_spelling() {
    for (typed, canonical) in [
        ("g7-f6", "G7-F6"),
        (" G7 - F6 ", "G7-F6"),
        ("G7\u{a0}–\u{a0}F6", "G7-F6"),
        ("G7—F6", "G7-F6"),
        ("G7−F6", "G7-F6"),
        ("f6Xd4×d2", "F6xD4xD2"),
        ("f6 x d4 xd2", "F6xD4xD2"),
        ("SCOUT c3-c9 + d4-d7xd8", "scout+C3-C9+D4-D7xD8"),
        ("c3-c9, d4-d7", "C3-C9+D4-D7"),
        ("g7-f6 Offer", "G7-F6+offer"),
        ("w3xx3", "W3xX3"),
        ("x3 x x4", "X3xX4"),
        ("w3-w4 x3-x4", "W3-W4+X3-X4"),
        ("aa3xab3", "AA3xAB3"),
    ] {
        assert_eq!(Turn::typed(typed).unwrap().to_string(), canonical, "{typed}");
    }
}

#[test]
fn malformed_turns_are_refused_in_a_short_message() {
    let huge_column = format!("A{}", "9".repeat(400));
    let endless = "A1-".repeat(99) + "A1";
    for typed in [
        "",
        " ",
        "+",
        "G7-",
        "-F6",
        "G7--F6",
        "G7-+F6",
        "7G",
        "A0",
        "A01",
        "G7-pass",
        "é",
        &huge_column,
        &endless,
    ] {
        let message = Turn::typed(typed).unwrap_err().to_string();
        assert!(message.len() < 130, "{message}");
    }
}

#[test]
fn a_log_takes_the_canonical_spelling_only() {
    for text in ["g7-f6", "G7XF6", "G07", "G7 -F6", "Pass", "", "G7-", "A256"] {
        assert!(text.parse::<Order>().is_err(), "{text}");
    }
}

#[test]
fn orders_sort_words_first_then_in_reading_order() {
    let sorted = ["golem", "pass", "A2", "A2-A3", "A2xA3", "A2-B1", "A10", "Z1", "AA1"];
    assert!(sorted.map(|text| text.parse::<Order>().unwrap()).is_sorted());
}

#[test]
fn quoted_text_cannot_steer_a_terminal() {
    assert_eq!(excerpt("a\x1b[2J\r\n\u{202e}é"), "a?[2J???é");
}
