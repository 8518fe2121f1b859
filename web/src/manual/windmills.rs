use super::lesson::{Example, LONGEST_GAME, Lesson};

static BY_MOVING: [&str; 7] = ["A2", "E5", "A3", "E4", "B4", "D6", "B4-A4xE4"];

pub fn lesson(is_postal: bool) -> Lesson {
    let by_placing = match is_postal {
        true => Example::showing(
            &["A2", "E5", "A3", "E4", "A4"],
            "Placing the third piece removes nothing. Move it out of the line, and back in.",
        ),
        false => Example::showing(
            &["A2", "E5", "A3", "E4", "A4xE4"],
            "Placing the third piece makes a windmill too.",
        ),
    };
    let steps = vec![
        Example::showing(
            &BY_MOVING[..3],
            "Place a piece from your hand on an empty cell. Or, at any time, move one a cell up, down or sideways.",
        ),
        Example::showing(
            &BY_MOVING,
            "Move a piece into a row or column of three, and you have a windmill. Remove any one enemy piece.",
        ),
        by_placing,
        Example::after(
            &BY_MOVING[..2],
            "After each of moon's turns, both red knights step at random. They take nothing, and only get in the way.",
        ),
    ];
    let mut finer_points = vec![
        "No one loses while either hand still holds a piece.",
        "A line of more than three counts too, and two lines at once remove only one piece. It may be one that stands in a line, but never a knight.",
        "You pass only if you can neither place nor move.",
        "After 100 turns with no piece placed or removed, the game is a draw.",
        LONGEST_GAME,
        "Fib made this variation on the Nigerian game Dara for Ludum Dare 33.",
    ];
    finer_points.insert(
        0,
        if is_postal {
            "Sun starts, with 12 pieces. Moon has 14."
        } else {
            "Sun starts. Each side has 10 pieces."
        },
    );
    finer_points.extend(is_postal.then_some("These postal rules are pbm's, and not the author's."));
    Lesson { seed: 1, options: &[], steps, finer_points }
}
