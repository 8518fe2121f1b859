//! A way to the enemy's base that keeps off the road on which its own army is likely to come.

use std::cmp::Reverse;

use crate::game::Side;
use crate::games::homebase::map::{CELLS, Map, beside, cell_at, index};

/// Prices are whole numbers, with this many to a point of movement.
const PRICE_OF_A_STEP: u16 = 10;
/// The road is shunned from this many steps away.
const BERTH: f32 = 6.0;
/// A step on a road that the whole army takes costs this much more, for each point of movement.
const TOLL: f32 = 1.2;

impl Map {
    /// The price of entering a cell, by its terrain alone.
    pub(super) fn plain_price(&self, at: usize) -> u16 {
        PRICE_OF_A_STEP * u16::from(self.costs[at])
    }

    /// The price of entering each cell, which is the higher the nearer it is to the road from a side's base.
    pub(super) fn flanking_prices(&self, owner: Side) -> &[u16] {
        self.flanking_prices[owner.index()].get_or_init(|| self.prices_beside(&self.road_from(owner)))
    }

    fn prices_beside(&self, road: &[(usize, f32)]) -> Vec<u16> {
        let price = |at: usize| {
            let nearness = |other: usize| (BERTH - cell_at(at).steps_to(cell_at(other)) as f32).max(0.0);
            let traffic: f32 = road.iter().map(|&(other, share)| share * nearness(other)).sum();
            (f32::from(self.plain_price(at)) * (1.0 + TOLL * traffic / (BERTH * BERTH))) as u16
        };
        (0..CELLS).map(price).collect()
    }

    /// The cells on the cheapest ways from a side's base to the other. Each has the share of an army that passes it,
    /// if the army parts evenly at every fork.
    fn road_from(&self, side: Side) -> Vec<(usize, f32)> {
        let way = self.way_to_base(side.other());
        let mut cells: Vec<usize> = (0..CELLS).filter(|&at| (1..u16::MAX).contains(&way[at])).collect();
        cells.sort_by_key(|&at| Reverse(way[at]));
        let mut shares = [0.0; CELLS];
        shares[index(self.bases[side.index()])] = 1.0;
        for &at in &cells {
            let is_on_the_way = |&next: &usize| way[next].saturating_add(self.costs[next].into()) == way[at];
            let forks: Vec<usize> = beside(at).into_iter().filter(is_on_the_way).collect();
            for &next in &forks {
                shares[next] += shares[at] / forks.len() as f32;
            }
        }
        cells.into_iter().map(|at| (at, shares[at])).filter(|&(_, share)| share > 0.0).collect()
    }
}
