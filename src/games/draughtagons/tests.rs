use super::board::distance;
use super::*;
use crate::game::Position;
use crate::games::testing::*;

/// White is to move. A cell with one `+` holds a king, and with two an upgraded king.
fn game(white: &str, black: &str) -> Draughtagons {
    let mut game = Draughtagons::with(CLASSIC, [0, 0]);
    for (side, pieces) in Side::BOTH.into_iter().zip([white, black]) {
        for piece in pieces.split_whitespace() {
            let rank = [Rank::Man, Rank::King, Rank::Upgraded][piece.matches('+').count()];
            game.place(bit(cell(piece.trim_end_matches('+'))), side, rank);
        }
    }
    game
}

fn wrap(game: Draughtagons) -> Position {
    Position::set(&DRAUGHTAGONS, game, false)
}

fn set(white: &str, black: &str) -> Position {
    wrap(game(white, black))
}

fn black_to_move(white: &str, black: &str) -> Position {
    wrap(Draughtagons { mover: Side::Second, ..game(white, black) })
}

fn opening(men: &str) -> Position {
    Position::new(&DRAUGHTAGONS, &[("men", men)], false).unwrap()
}

#[test]
fn the_board_is_a_hexagon_of_91_cells() {
    assert_eq!((BOARD.count_ones(), LAYOUT.cells().count()), (91, 91));
    assert!(cells("A1 A6 F1 F11 K6 K11").all(|corner| BOARD & bit(corner) != 0));
    opening("25").refuses("G7-A7", "there is no cell A7");
    opening("25").refuses("G1-F1", "row and column differ by at most 5");
}

#[test]
fn a_cell_has_six_neighbours_and_no_step_wraps_round_the_edge() {
    assert_eq!(set("F6+", "A1").legal(), "F6-E5 F6-E6 F6-F5 F6-F7 F6-G6 F6-G7");
    for from in LAYOUT.cells() {
        let steps = game(&format!("{from}+"), "").steps(Side::First, bit(from));
        let near = LAYOUT.cells().filter(|&to| distance(from, to) == 1).map(bit).sum::<u128>();
        assert_eq!(steps, near, "{from}");
    }
}

#[test]
fn the_men_start_in_blocks_in_opposite_corners() {
    assert_eq!(opening("9").holding("black-man"), "A1 A2 A3 B1 B2 B3 C1 C2 C3");
    assert_eq!(opening("9").holding("white-man"), "I9 I10 I11 J9 J10 J11 K9 K10 K11");
    for (men, black_tip, white_tip) in [(25, "E5", "G7"), (16, "D4", "H8")] {
        let position = opening(&men.to_string());
        assert_eq!(position.scene().pieces.len(), 2 * men);
        assert!(position.holding("black-man").ends_with(black_tip));
        assert!(position.holding("white-man").starts_with(white_tip));
    }
    assert!(Position::new(&DRAUGHTAGONS, &[("men", "4")], false).is_err());
}

#[test]
fn the_start_has_19_turns_361_pairs_and_7733_triples() {
    fn sequences(position: &Position, length: u32) -> usize {
        let further = |order: &Order| sequences(&position.clone().after(&order.to_string()), length - 1);
        if length == 1 { position.orders().len() } else { position.orders().iter().map(further).sum() }
    }
    let start = Position::new(&DRAUGHTAGONS, &[], false).unwrap();
    assert_eq!([1, 2, 3].map(|length| sequences(&start, length)), [19, 361, 7733]);
}

#[test]
fn a_man_steps_to_the_three_cells_in_front() {
    assert_eq!(set("F6", "A1").legal(), "F6-E5 F6-E6 F6-F5");
    assert_eq!(black_to_move("K11", "F6").legal(), "F6-F7 F6-G6 F6-G7");
    set("F6", "A1").refuses("F6-G7", "a man steps forwards, towards A1. From F6 it can go to E5, E6 or F5.");
    black_to_move("K11", "F6").refuses("F6-E5", "towards K11");
    set("F6", "A1").refuses("F6-D4", "a man steps one cell");
}

#[test]
fn kings_of_both_kinds_step_one_cell_any_way() {
    assert_eq!(set("F6++", "A1").legal(), set("F6+", "A1").legal());
    set("F6+", "A1").refuses("F6-H8", "a king steps one cell");
}

#[test]
fn a_step_needs_a_piece_of_your_own_and_an_empty_cell() {
    let position = set("F6 E6", "E5");
    position.refuses("F6-E6", "E6 is occupied");
    position.refuses("F6-E5", "name the empty cell behind the enemy");
    position.refuses("E5-D4", "E5 holds an enemy");
    position.refuses("H8-G7", "H8 is empty");
    position.refuses("F6-F6", "must move to another cell");
    position.refuses("F6xF5", "a step is written with -");
    position.refuses("pass", "there is no pass");
    position.refuses("F6", "a move names a piece and where it goes");
}

#[test]
fn a_man_captures_in_all_six_directions() {
    for (enemy, landing) in
        [("E5", "D4"), ("E6", "D6"), ("F5", "F4"), ("F7", "F8"), ("G6", "H6"), ("G7", "H8")]
    {
        let position = set("F6", &format!("{enemy} A1")).after(&format!("F6x{landing}"));
        assert_eq!(
            [position.at("F6"), position.at(enemy), position.at(landing)],
            ["empty", "empty", "white-man"]
        );
    }
}

#[test]
fn a_jump_goes_straight_over_an_enemy_onto_an_empty_cell() {
    set("F6 D4", "E5").refuses("F6xD4", "D4 is occupied");
    set("F6 E5", "A1").refuses("F6xD4", "jumps an adjacent enemy");
    set("F6", "E5").refuses("F6xD5", "straight behind");
    assert_eq!(set("B2", "A1").legal(), "B2-A2 B2-B1");
}

#[test]
fn capturing_is_optional_and_a_chain_may_stop_anywhere() {
    let position = set("F6", "E5 D3 A1");
    assert_eq!(position.legal(), "F6xD4 F6xD4xD2 F6-E6 F6-F5");
    assert_eq!(position.clone().after("F6xD4").holding("black-man"), "A1 D3");
    assert_eq!(position.after("F6xD4xD2").holding("black-man"), "A1");
}

#[test]
fn steps_and_jumps_do_not_mix() {
    set("G7", "E5").refuses("G7-F6xD4", "only captures can be chained");
    set("F6", "E5 A1").refuses("F6xD4-C3", "only captures can be chained");
    set("F6 K11", "A1").refuses("F6-E5+K11-J10", "the turn has ended");
}

#[test]
fn a_captured_piece_leaves_at_once() {
    set("F6", "E5 A1").refuses("F6xD4xF6", "jumps an adjacent enemy");
    // The double jump's first victim stood on F7, where the chain later lands.
    let position = set("F6++", "F7 F8 G9 G8 A1").after("F6xF9xH9xF7");
    assert_eq!((position.at("F7"), &*position.holding("black-man")), ("white-upgraded", "A1"));
}

#[test]
fn a_chain_may_come_back_to_where_it_began() {
    let position = set("F6", "F7 G8 G7 A1").after("F6xF8xH8xF6");
    assert_eq!((position.at("F6"), &*position.holding("black-man")), ("white-man", "A1"));
}

#[test]
fn a_man_is_crowned_on_the_two_far_edges_only() {
    assert_eq!(set("B4", "K11").after("B4-A4").at("A4"), "white-king");
    assert_eq!(set("D2", "K11").after("D2-D1").at("D1"), "white-king");
    assert_eq!(set("C8", "K11").after("C8-B7").at("B7"), "white-man");
    assert_eq!(set("I8", "J8 A1").after("I8xK8").at("K8"), "white-man");
    assert_eq!(black_to_move("F6", "J8").after("J8-K8").at("K8"), "black-king");
    assert_eq!(black_to_move("F6", "H10").after("H10-H11").at("H11"), "black-king");
}

#[test]
fn a_king_is_upgraded_on_its_own_two_edges() {
    assert_eq!(set("J8+", "A1").after("J8-K8").at("K8"), "white-upgraded");
    assert_eq!(set("H10+", "A1").after("H10-H11").at("H11"), "white-upgraded");
    assert_eq!(set("B4+", "K11").after("B4-A4").at("A4"), "white-king");
    assert_eq!(black_to_move("F6", "B4+").after("B4-A4").at("A4"), "black-upgraded");
    assert_eq!(black_to_move("F6", "D2+").after("D2-D1").at("D1"), "black-upgraded");
}

#[test]
fn only_an_upgraded_king_jumps_two_enemies_in_a_line() {
    assert_eq!(set("F6++", "F7 F8 A1").after("F6xF9").holding("black-man"), "A1");
    assert_eq!(set("F6++", "F7 A1").after("F6xF8").holding("black-man"), "A1");
    set("F6+", "F7 F8").refuses("F6xF9", "only an upgraded king");
    set("F6++", "F7 F8 F9").refuses("F6xF10", "jumps an adjacent enemy");
    set("F6++ F8", "F7").refuses("F6xF9", "jumps an adjacent enemy");
    set("F6++", "F8").refuses("F6xF9", "jumps an adjacent enemy");
}

#[test]
fn promotion_comes_in_mid_chain_one_rank_a_landing() {
    assert_eq!(set("C3", "B3 B4 K11").after("C3xA3xC5").at("C5"), "white-king");
    assert_eq!(set("C3", "B3 A4 K11").after("C3xA3xA5").at("A5"), "white-king");
    assert_eq!(set("I8+", "J8 J7 I6 A1").after("I8xK8xH5").at("H5"), "white-upgraded");
    let there_and_back = set("C6", "B6 B7 D9 F10 H10 J10 A1").after("C6xA6xC8xE10xG10xI10xK10");
    assert_eq!(there_and_back.at("K10"), "white-upgraded");
}

#[test]
fn a_side_with_no_piece_loses() {
    let position = set("F6", "E5").after("F6xD4");
    assert_eq!((position.outcome(), &*position.ending()), (FIRST_WINS, "black has no piece left"));
    position.refuses("D4-C3", "The game is over");
    assert_eq!(black_to_move("F6", "E5").after("E5xG7").outcome(), SECOND_WINS);
}

#[test]
fn a_side_with_no_move_loses_but_a_jump_is_a_move() {
    let position = set("A2 A3 B1 C1 B2 D4", "A1").after("D4-C3");
    assert_eq!((position.outcome(), &*position.ending()), (FIRST_WINS, "black has no legal move"));
    assert_eq!(set("A2 A3 B1 C1 B2 D4", "A1").after("D4-C4").legal_from("A1"), "A1xC3 A1xC3xC5");
}

#[test]
fn a_hundred_quiet_turns_draw() {
    let round = "F6-F7 C3-C4 F7-F6 C4-C3 ";
    let position = set("F6+ K11", "C3+").after(&round.repeat(24)).after("F6-F7 C3-C4 F7-F6");
    assert_eq!(position.outcome(), None);
    assert_eq!(position.after("C4-C3").outcome(), DRAW);
}

#[test]
fn a_capture_or_a_step_by_a_man_starts_the_count_again() {
    let nearly = || wrap(Draughtagons { quiet_turns: 99, ..game("F6+ B4", "E5+ K11+") });
    assert_eq!(nearly().after("F6-F7").outcome(), DRAW);
    assert_eq!(nearly().after("F6xD4 K11-K10").outcome(), None);
    assert_eq!(nearly().after("B4-A4 K11-K10").outcome(), None);
}

#[test]
fn a_dash_may_be_typed_for_a_jump_but_not_logged() {
    let position = set("F6", "E5 D3 A1");
    assert_eq!(position.resolve("f6 - d4 × d2").unwrap(), "F6xD4xD2");
    assert!(position.clone().play("F6-D4").unwrap_err().to_string().contains("a capture is written with x"));
}

#[test]
fn resigning_and_agreeing_a_draw() {
    let start = || opening("25");
    assert_eq!(start().after("resign").outcome(), SECOND_WINS);
    assert_eq!(start().after("G7-F6 resign").outcome(), FIRST_WINS);
    let agreed = start().after("G7-F6+offer accept");
    assert_eq!((agreed.outcome(), agreed.turns()), (DRAW, 2));
    start().refuses("accept", "no draw is on offer");
    start().after("G7-F6+offer E5xG7").refuses("accept", "no draw is on offer");
    start().after("G7-F6+offer").refuses("E5xG7+accept", "give it alone");
    start().refuses("resign+offer", "give it alone");
    start().refuses("offer", "an offer is added to a turn");
}

fn postal(white: &str, black: &str, points: [u8; 2]) -> Position {
    Position::set(&DRAUGHTAGONS2, Draughtagons { variant: POSTAL, points, ..game(white, black) }, false)
}

fn white_points(position: &Position) -> u64 {
    position.fact("score")["white"].as_u64().unwrap()
}

#[test]
fn the_postal_game_starts_as_the_classic_one_with_16_men() {
    let start = Position::new(&DRAUGHTAGONS2, &[], false).unwrap();
    for piece in ["white-man", "black-man"] {
        assert_eq!(start.holding(piece), opening("16").holding(piece));
    }
    assert!(Position::new(&DRAUGHTAGONS2, &[("men", "16")], false).is_err());
}

#[test]
fn a_postal_capture_is_compulsory_to_its_end_but_need_not_be_the_longest() {
    let position = postal("F6 K11", "E5 D3 F7 A1", [0, 0]);
    assert_eq!(position.legal(), "F6xD4xD2 F6xF8");
    position.refuses("K11-J10", "compulsory");
    position.refuses("F6xD4", "must jump on");
    position.refuses("F6-F5", "From F6 it can play F6xD4xD2 or F6xF8.");
    assert_eq!(postal("F6++ K11", "F7 F8 A1", [0, 0]).legal(), "F6xF9");
    assert_eq!(postal("F6+", "F7 F8 A1", [0, 0]).legal(), "F6-E5 F6-E6 F6-F5 F6-G6 F6-G7");
}

#[test]
fn each_piece_taken_and_each_promotion_is_a_postal_point() {
    for (white, black, turn, points) in [
        ("F6", "K11", "F6-E5", 0),
        ("F6", "E5++ A6", "F6xD4", 1),
        ("F6++", "F7 F8 A1", "F6xF9", 2),
        ("B4", "F1", "B4-A4", 1),
        ("B4+", "F1", "B4-A4", 0),
        ("J8+", "A1", "J8-K8", 1),
        ("C3", "B3 B4 F1", "C3xA3xC5", 3),
    ] {
        assert_eq!(white_points(&postal(white, black, [0, 0]).after(turn)), points, "{turn}");
    }
}

#[test]
fn five_postal_points_win_once_the_chain_is_over() {
    assert_eq!(postal("F6", "E5 A6", [3, 4]).after("F6xD4").outcome(), None);
    assert_eq!(postal("B4", "F1", [4, 4]).after("B4-A4").outcome(), FIRST_WINS);
    let chain = postal("F6", "E5 D3 A6", [4, 2]);
    assert_eq!(chain.legal(), "F6xD4xD2");
    let end = chain.after("F6xD4xD2");
    assert_eq!((end.outcome(), &*end.ending()), (FIRST_WINS, "the score is 6 to 2"));
    assert_eq!(postal("F6", "E5", [0, 4]).after("F6xD4").outcome(), FIRST_WINS, "black cannot move");
}
