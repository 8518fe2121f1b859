//! Homebase with large armies. The growth benchmark plays this too.

use std::collections::HashSet;

use pbm::notation::Cell;
use pbm::referee::View;
use pbm::scene::Layout;

/// A turn that builds a scout if it can, and moves each scout by one cell of plain ground.
pub fn march_of_every_unit(view: &View) -> String {
    let (state, turn) = (view.state(), view.position().turns());
    let side = ["red", "blue"][turn % 2];
    let board = state["board"].as_object().unwrap();
    let mut taken: HashSet<String> = board.keys().cloned().collect();
    taken.extend(state["terrain"].as_object().unwrap().keys().cloned());
    taken.extend(["red", "blue"].map(|side| state["bases"][side].as_str().unwrap().to_owned()));
    let mut orders = Vec::new();
    if state["building"][side].is_null() {
        orders.push("scout".to_owned());
    }
    let scouts = board.iter().filter(|(_, piece)| **piece == format!("{side}-scout"));
    for (index, (name, _)) in scouts.enumerate() {
        let Cell { row, column } = name.parse().unwrap();
        let mut ways = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)];
        ways.rotate_left((turn / 2 + index * index) % 4);
        let is_free = |cell: &Cell| {
            Layout::Grid { rows: 30, columns: 30 }.contains(*cell) && !taken.contains(&cell.to_string())
        };
        if let Some(goal) = ways.map(|(row, column)| Cell::new(row, column)).into_iter().find(is_free) {
            taken.remove(name);
            taken.insert(goal.to_string());
            orders.push(format!("{name}-{goal}"));
        }
    }
    if orders.is_empty() { "pass".to_owned() } else { orders.join("+") }
}
