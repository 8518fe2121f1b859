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

/// A scout runs round the garrisons, by a way that blue has left open.
static RUN: [&str; 5] = ["B4-B9", "F9-F6", "B9-G9", "pass", "G9-H8"];

pub fn postal_lesson() -> Lesson {
    let steps = vec![
        Example::showing(
            &["B5-E6"],
            "A turn is one order, such as a move. A scout has 6 movement, a soldier 4 and a golem 3. Open ground costs 1, forest 2 and a hill 3. Water, mountains and enemies bar the way.",
        ),
        Example::showing(
            &["B5-E6", "F7-F6xE6"],
            "A unit can also move and attack, if it has movement left to enter the enemy's cell. Each adds a die to its combat: scout 2, soldier 4, garrison 5, golem 6. The attacker adds 2 more, and the lower total falls.",
        ),
        Example::after(
            &["scout", "pass", "pass", "pass"],
            "While your base is idle, you can spend your turn on building instead. A scout appears on the base 2 turns later, a soldier 3 and a golem 9.",
        ),
        Example::showing(
            &["C4-D5", "pass", "D5-E5"],
            "You score 1 point whenever your turn starts with a unit of yours on the hill in the middle. Each enemy that falls scores its combat value.",
        ),
        Example::showing(
            &RUN,
            "End a move on the enemy's base, or take it in a fight, and you have won. If no base has fallen after 35 turns each, the side with more points wins.",
        ),
    ];
    let finer_points = vec![
        "Red starts. You may pass. Garrisons never move or attack, and they leave two sides of each base open.",
        "Steps go up, down or sideways, by the cheapest way, and may lead through your own units. Movement is not saved up.",
        "Ties are thrown again, and a winning attacker takes its target's cell. An attack wins 81% of the time against the same kind of unit. A scout has 50% against a soldier, and so has a soldier against a golem.",
        "A new unit appears on the base, or on the nearest free cell, and can move at once.",
        "Crossing the enemy's base is not enough, and losing all your units does not lose the game.",
        "You also score for an attacker that your unit destroys. Equal points after the last turn are a draw.",
    ];
    Lesson { seed: 1, options: &[], steps, finer_points }
}
