use super::lesson::{Example, LONGEST_GAME, Lesson};

static TO_A_POINT: [&str; 5] = ["A1-A5", "A1-A5", "C1-C5", "A1-A5", "C1-C5"];

pub fn lesson(is_postal: bool) -> Lesson {
    let mut steps = vec![
        Example::showing(
            &TO_A_POINT[..1],
            "Give any one ring a quarter turn, either way. Its holes go round with it, and carry their marbles.",
        ),
        Example::after(
            &TO_A_POINT[..1],
            "Then each colour's loaded launcher fires, whoever's turn it was. A marble that meets no empty hole is lost.",
        ),
        Example::showing(
            &TO_A_POINT,
            "A marble drops inwards whenever an empty hole is under it, even one that only passes by.",
        ),
        Example::after(
            &TO_A_POINT,
            "From the innermost ring it drops into a basket. That turn put a red marble in red's basket, for a point. A blue one fell there too, and was lost.",
        ),
    ];
    let mut finer_points = vec![
        "Red starts, and you cannot pass. The holes are drawn at random for each game, and each holds one marble.",
        "Each colour's three launchers are loaded in turn, always in the same order.",
        "The game ends the moment that it is won, even in the middle of a turn. The goal is 10 points, unless you choose another.",
    ];
    if is_postal {
        let barred = "You may not turn back the ring that was just turned. You may turn it further.";
        steps.push(Example { forbids: Some("A1-A13"), ..Example::showing(&TO_A_POINT[..2], barred) });
        finer_points.push("If the scores are equal at the goal, play goes on until one side leads.");
        finer_points
            .push("After 40 turns in a row with no point, the higher score wins, and equal scores draw.");
    } else {
        finer_points.push("If both sides reach the goal at once, the game is a draw.");
        finer_points
            .push("After 100 turns in a row with no point, the higher score wins, and equal scores draw.");
    }
    finer_points.push(LONGEST_GAME);
    finer_points.push("Three Rings published Astrologic in Whirled.");
    finer_points.extend(is_postal.then_some("These postal rules are pbm's, and not theirs."));
    Lesson { seed: 4, options: &[], steps, finer_points }
}
