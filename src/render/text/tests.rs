use super::text;
use crate::game::Position;
use crate::games::{ALL, ASTROLOGIC, DRAUGHTAGONS, HOMEBASE, WINDMILLS};

fn line_with<'a>(board: &'a str, text: &str) -> &'a str {
    board.lines().find(|line| line.contains(text)).unwrap_or_else(|| panic!("no {text:?} in:\n{board}"))
}

#[test]
fn homebase_leaves_room_in_a_chat_message_however_large_the_armies_grow() {
    for map in ["plains", "rivers", "passes"] {
        let mut position = Position::new(&HOMEBASE, &[("map", map)], false).unwrap();
        while position.outcome().is_none() {
            let length = text(&position.scene()).len();
            assert!(length <= 1700, "{length} characters after {} turns", position.turns());
            position.play("scout").or_else(|_| position.play("pass")).unwrap();
        }
        assert!(position.scene().pieces.len() > 200);
    }
}

#[test]
fn a_column_of_the_map_stands_under_its_number() {
    let scene = Position::new(&HOMEBASE, &[], false).unwrap().scene();
    let board = text(&scene);
    // Blue's base is on Z26, and flipped, red's on E5 starts the last group.
    assert_eq!(line_with(&board, " Z ").find('h'), line_with(&board, "26").find("26"));
    let board = text(&scene.flipped());
    assert!(board.lines().nth(1).unwrap().starts_with("AD "));
    assert_eq!(line_with(&board, " E ").find('H'), line_with(&board, "30").rfind('5'));
}

#[test]
fn a_flipped_board_keeps_each_piece_with_its_name() {
    let board = text(&Position::new(&DRAUGHTAGONS, &[], false).unwrap().scene().flipped());
    assert_eq!(board.lines().next().unwrap().trim(), "(w)K11");
    assert!(board.contains("(b)A1\n") && board.contains(".F6 "));

    let mut position = Position::new(&WINDMILLS, &[], false).unwrap();
    position.play("A1").unwrap();
    let symbol = position.scene().piece_at("A1".parse().unwrap()).unwrap().symbol;
    let board = text(&position.scene().flipped());
    assert!(board.trim_start().starts_with("6 "));
    assert_eq!(board.lines().nth(5).unwrap().split_whitespace().rev().nth(1), Some(symbol));

    let board = text(&Position::new(&ASTROLOGIC, &[], false).unwrap().scene().flipped());
    assert!(board.trim_start().starts_with("9 "));
}

#[test]
fn flipping_twice_changes_nothing() {
    for rules in ALL {
        let scene = Position::new(rules, &[], false).unwrap().scene();
        let flipped = scene.clone().flipped();
        assert!(scene.layout.cells().all(|cell| flipped.place_of(flipped.place_of(cell)) == cell));
        assert!(scene.layout.cells().all(|cell| scene.layout.contains(flipped.place_of(cell))));
        assert_eq!(flipped.flipped(), scene);
    }
}
