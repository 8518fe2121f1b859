use super::lesson::{Example, Lesson};

static OPENING: [&str; 3] = ["E4", "E8", "E4-E6-E3"];

pub fn lesson(is_postal: bool) -> Lesson {
    let steps = vec![
        Example::showing(
            &OPENING[..1],
            if is_postal {
                "Your first turn puts your marker on any cell of the bottom row, and collects it. Red moves first and starts with 100 points, and blue starts with 200."
            } else {
                "Your first turn puts your marker on any cell of the bottom row, and collects it. You start with 100 points."
            },
        ),
        Example::showing(
            &OPENING,
            "After that you stay, or slide along the row and collect every cell that you enter. You may turn back once.",
        ),
        Example::after(
            &OPENING,
            "After every turn the field falls by a row. Each marker collects what lands on it, whoever's turn it was, so look at what is above you.",
        ),
    ];
    let mut finer_points = vec![
        "A collected cell is empty afterwards. Markers never block each other, and both collect a cell that lands where they both stand.",
    ];
    finer_points.extend(if is_postal {
        [
            "No score goes below 0. The game ends at once when END is collected, and a slide must stop there.",
            "Each player has 30 turns, unless you choose another number. However the game ends, the higher score wins.",
        ]
    } else {
        ["The game ends at once when END is collected or a score is below 0, and a slide must stop there. Exactly 0 is safe.", "Each player has 30 turns, unless you choose another number. However the game ends, the higher score wins. Alone, your score is the result."]
    });
    finer_points.extend(["Of 100 cells, about 5 are P, 5 are B, 3 are Z and 1 is T. After the game's 20th turn, 1 is END.", "Each full 1,000 points of the highest score raises the level, up to 5, and more of the numbers are then against you."]);
    if is_postal {
        finer_points.push("Oflameron is Valery Shmeleff's game. These postal rules are pbm's.");
    } else {
        finer_points.extend(["With inverted signs the numbers work the other way round: 5 takes 5, and -5 adds 5. The letters do not change.", "Against the clock, a shrinking bar ends each turn, faster at each level, and you have 500 turns unless you choose otherwise.", "Oflameron is Valery Shmeleff's game."]);
    }
    Lesson { seed: 1, options: &[], steps, finer_points }
}
