use super::lesson::{Example, Lesson};

/// One scout crosses the map, and is lucky at the gate.
#[rustfmt::skip]
static RAID: [&str; 15] = [
    "golem+F10-I13", "golem", "I13-L16", "pass", "L16-O19", "pass", "O19-R22", "pass", "R22-V24", "pass",
    "golem+V24-X26", "golem+Z26-Z24", "X26xY26", "pass", "Y26-Z26",
];

pub fn lesson() -> Lesson {
    let steps = vec![
        Example::showing(
            &["golem+G7-G3"],
            "Tell an idle base what to build: a scout takes 2 turns, a soldier 3 and a golem 5. Then each of your units may move once. The four garrisons never do.",
        ),
        Example::showing(
            &["golem+J6-O6"],
            "A scout has 6 movement, a soldier 4 and a golem 3. Open ground costs 1, forest 2 and a hill 3. Water, mountains and enemies bar the way.",
        ),
        Example::showing(
            &RAID[..13],
            "With movement left to enter its cell, a unit can attack an enemy beside it. When the turn ends, each adds a die to its combat: scout 2, soldier 4, garrison 5, golem 6. The lower total falls.",
        ),
        Example::showing(
            &RAID,
            "A winning attacker takes its target's cell. End a move on the enemy's base, or take it in a fight, and you have won.",
        ),
    ];
    let finer_points = vec![
        "Red starts. Steps go up, down or sideways, by the cheapest way, and may lead through your own units. Movement is not saved up.",
        "Attacks are rolled in the order that you gave them, and ties are thrown again. Several units may attack one enemy. Once it has fallen, the other attacks lapse.",
        "An attack wins 50% of the time at equal combat. Each point more makes that 68%, 81%, 91% and 97%, and each point less 32%, 19%, 9% and 3%.",
        "A new unit appears on the base, or on the nearest free cell, and can move at once.",
        "Crossing the enemy's base is not enough, and losing all your units does not lose the game.",
        "If no base has fallen after 200 turns each, the game is a draw.",
        "When you play alone, blue builds only soldiers, marches straight for your base, and attacks what is in its way.",
    ];
    Lesson { seed: 0x18, options: &[], steps, finer_points }
}
