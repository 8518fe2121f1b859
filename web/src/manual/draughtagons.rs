use super::lesson::{Example, LONGEST_GAME, Lesson};

const ONE_JUMP: &[&str] = &["H8-G7", "D4-E5", "G7-F6", "E5xG7"];
const CHAIN: &[&str] = &["H8-G7", "D4-E5", "I9-H8", "A4-A5", "G7-F6", "E5xG7xI9xG9"];
#[rustfmt::skip]
static KINGS_WALK: [&str; 31] = [
    "K8-K7", "D4-E5", "K7-K6", "E5-F5", "K6-J5", "D3-E4", "J5-I4", "E4-F4", "I4-H3", "A4-A5", "H3-G2", "A5-A6",
    "G2-F1", "B4-B5", "F1-G2", "B5-B6", "G2-H3", "C4-C5", "H3-I4", "C5-C6", "I4-J5", "F5-G5", "J5-K6", "G5-H5",
    "H11-G11", "F4-G4", "G11-F11", "G4-H4", "K6-J5", "H4-I5", "J5xG5",
];

pub fn lesson(is_postal: bool) -> Lesson {
    let chain = match is_postal {
        true => {
            "If you can jump, you must, and that piece jumps on for as long as it can. Here it takes three."
        }
        false => "A piece may jump on, and stop after any jump. Here it takes three. You never have to jump.",
    };
    let steps = vec![
        Example::showing(&ONE_JUMP[..1], "A man steps to one of the three cells ahead of it. White starts."),
        Example::showing(
            ONE_JUMP,
            "Jump an enemy onto the empty cell behind it, and it is taken. Any piece can, in all six directions.",
        ),
        Example::showing(CHAIN, chain),
        Example::showing(
            &KINGS_WALK[..13],
            "A man that reaches one of the two far edges, which are green, becomes a king.",
        ),
        Example::showing(&KINGS_WALK[..15], "A king steps one cell in any direction, so it can come back."),
        Example::showing(
            &KINGS_WALK,
            "Back on its own green edges, a king is upgraded. It can then also jump two enemies in a line at once.",
        ),
    ];
    let mut finer_points = vec![
        "You cannot pass, and a side that cannot move loses.",
        "A piece is promoted as soon as it lands, by one rank, and a chain goes on with the new rank.",
        "After 100 turns with no capture and no step by a man, the game is a draw.",
        LONGEST_GAME,
    ];
    finer_points.extend(match is_postal {
        true => [
            "Where there are several jumps, the choice is yours. You need not take the most.",
            "Draughtagons first appeared on Game Jolt in 2016. These postal rules are pbm's, and not its author's.",
        ],
        false => [
            "A step and a jump never share a turn.",
            "Draughtagons first appeared on Game Jolt in 2016, and its rules are its author's.",
        ],
    });
    Lesson { seed: 0, options: if is_postal { &[] } else { &[("men", "16")] }, steps, finer_points }
}
