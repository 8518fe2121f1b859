//! From what a person types to the one legal turn that it can mean.

use super::{IllegalMove, Position};
use crate::game::{Orders, Phase, Story};
use crate::notation::{
    Entry, Joint, LooseTurn, Mention, NotationError, Order, Path, Step, Token, Turn, either, excerpt,
};

/// No game's shorthand has more words than this.
const MOST_WORDS_IN_AN_ORDER: usize = 4;
/// Spaces can be read in very many ways. Past this many tries the turn is refused, and has to be typed with signs.
const MOST_TRIES: usize = 5000;

/// The first orders of one way to read a turn.
struct Interpretation {
    orders: Vec<Order>,
    tokens_used: usize,
    /// Where those orders lead.
    position: Position,
}

impl Position {
    /// Checks a turn as a person types it, and gives its canonical spelling for [`Self::play`].
    ///
    /// Any spelling will do that fits just one legal turn, such as `g7 f6`, `g7->f6` or `G7 to F6.`
    #[doc(hidden)]
    pub fn resolve(&self, typed: &str) -> Result<String, IllegalMove> {
        let canonical = self.begin_turn(typed)?.0.to_string();
        self.clone().play(&canonical)?;
        Ok(canonical)
    }

    /// Carries out typed orders on a copy, and leaves the turn unfinished.
    pub(crate) fn begin_turn(&self, typed: &str) -> Result<(Turn, Self), IllegalMove> {
        if !matches!(self.phase(), Phase::Turn(_)) {
            return Err(self.no_turn_now());
        }
        // Where a space may part two orders, it does: looser readings never change what a legal turn means.
        if let Some(begun) = Turn::typed(typed).ok().and_then(|turn| self.begin(turn, typed).ok()) {
            return Ok(begun);
        }
        let malformed = |error| self.near_miss(typed).unwrap_or_else(|| self.malformed(&error));
        let LooseTurn { tokens, offer } = LooseTurn::read(typed, &self.legal_words()).map_err(malformed)?;
        let turn = match self.interpretations(&tokens).as_deref() {
            Some([]) => {
                self.likeliest_reading(&tokens).ok_or_else(|| malformed(NotationError::no_move(typed)))?
            }
            Some([only]) => only.clone(),
            Some(several) => {
                let turns = either(several.iter().map(|orders| Turn { orders: orders.clone(), offer }));
                return Err(IllegalMove::new(format!(
                    "\"{}\" could mean {turns}. Type one of those.",
                    excerpt(typed)
                )));
            }
            None => return Err(malformed(NotationError::no_move(typed))),
        };
        self.begin(Turn { orders: turn, offer }, typed)
    }

    /// As [`Self::begin_turn`], once it is settled where each order ends.
    fn begin(&self, mut turn: Turn, typed: &str) -> Result<(Turn, Self), IllegalMove> {
        let mut next = self.clone();
        if turn.orders.is_empty() {
            return Err(self.refusal(&Order::word("offer"), true));
        }
        if matches!(turn.clone().into(), Entry::Resign | Entry::Accept) {
            return Ok((turn, next));
        }
        for (index, order) in turn.orders.iter_mut().enumerate() {
            let is_first = index == 0;
            let Some(meant) = next.meant_by(order).filter(|_| next.is_open(is_first)) else {
                let is_unknown_word =
                    order.path().is_none() && Entry::of_keyword(&order.to_string()).is_none();
                let near_miss = is_unknown_word.then(|| self.near_miss(typed)).flatten();
                return Err(near_miss.unwrap_or_else(|| next.refusal(order, is_first)));
            };
            next.give(&meant, &mut Story::unheard());
            *order = meant;
        }
        Ok((turn, next))
    }

    /// The one legal order that a typed order can mean.
    fn meant_by(&self, typed: &Order) -> Option<Order> {
        if !self.takes_orders() {
            return None;
        }
        let game = self.game();
        match typed {
            _ if Orders::allows(game, typed) => Some(*typed),
            Order::Word(word) => game.shorthand(word.as_str()).filter(|order| Orders::allows(game, order)),
            Order::Path(path) => <[Order; 1]>::try_from(Orders::like(game, path)).ok().map(|[order]| order),
        }
    }

    pub(super) fn legal_words(&self) -> Vec<String> {
        self.choices_after(&[]).words.iter().map(ToString::to_string).collect()
    }

    /// Every legal turn that the tokens can mean, or `None` if there are too many ways to try.
    fn interpretations(&self, tokens: &[Token]) -> Option<Vec<Vec<Order>>> {
        let mut whole = Vec::new();
        let mut unfinished =
            vec![Interpretation { orders: Vec::new(), tokens_used: 0, position: self.clone() }];
        for _ in 0..MOST_TRIES {
            let Some(begun) = unfinished.pop() else {
                whole.sort_unstable();
                whole.dedup();
                return Some(whole);
            };
            let rest = &tokens[begun.tokens_used..];
            if rest.is_empty() {
                whole.push(begun.orders);
            } else if begun.position.is_open(begun.orders.is_empty()) {
                for (order, length) in begun.position.legal_orders_at_front(rest) {
                    let mut position = begun.position.clone();
                    position.give(&order, &mut Story::unheard());
                    let orders = [&begun.orders[..], &[order]].concat();
                    unfinished.push(Interpretation {
                        orders,
                        tokens_used: begun.tokens_used + length,
                        position,
                    });
                }
            }
        }
        None
    }

    /// Each legal order that the tokens can begin with, and how many of them it takes.
    fn legal_orders_at_front(&self, tokens: &[Token]) -> Vec<(Order, usize)> {
        let mut legal = Vec::new();
        for (order, length) in self.orders_at_front(tokens) {
            match order {
                Order::Path(path) => {
                    legal.extend(Orders::like(self.game(), &path).into_iter().map(|it| (it, length)))
                }
                Order::Word(_) if Orders::allows(self.game(), &order) => legal.push((order, length)),
                Order::Word(_) => {}
            }
        }
        legal
    }

    /// Each order, legal or not, that the tokens can begin with, and how many of them it takes. Shortest first.
    fn orders_at_front(&self, tokens: &[Token]) -> Vec<(Order, usize)> {
        let longest = match tokens[0].mention {
            Mention::Cell(_) => Path::LONGEST,
            Mention::Word(_) => MOST_WORDS_IN_AN_ORDER,
        };
        let may_end = |length: &usize| !tokens.get(*length).is_some_and(Token::is_bound);
        let lengths = (1..=longest.min(tokens.len())).filter(may_end);
        lengths.filter_map(|length| Some((self.order_of(&tokens[..length])?, length))).collect()
    }

    /// The order that is just these tokens: all cells, or all words.
    fn order_of(&self, tokens: &[Token]) -> Option<Order> {
        let (first, later) = tokens.split_first()?;
        if later.iter().any(|token| token.joint == Joint::NewOrder) {
            return None;
        }
        let Mention::Cell(start) = first.mention else { return self.order_of_words(tokens) };
        let step = |path: Path, token: &Token| match token.mention {
            Mention::Cell(cell) => Some(path.then(Step { cell, takes: token.joint == Joint::Taking })),
            Mention::Word(_) => None,
        };
        later.iter().try_fold(Path::at(start), step).map(Order::Path)
    }

    fn order_of_words(&self, tokens: &[Token]) -> Option<Order> {
        let words = tokens.iter().map(|token| match &token.mention {
            Mention::Word(word) => Some(word.as_str()),
            Mention::Cell(_) => None,
        });
        let phrase = words.collect::<Option<Vec<_>>>()?.join(" ");
        let small = phrase.to_ascii_lowercase();
        let word = small.parse().ok();
        let legal_word = word.filter(|word| Orders::allows(self.game(), word));
        legal_word.or_else(|| self.game.shorthand(&phrase)).or_else(|| self.game.shorthand(&small)).or(word)
    }

    /// The orders that someone most likely had in mind when no reading is legal, so that the refusal is about those.
    fn likeliest_reading(&self, mut tokens: &[Token]) -> Option<Vec<Order>> {
        let is_single_order = !self.allows_several_orders();
        let mut orders = Vec::new();
        while !tokens.is_empty() {
            let choices = self.orders_at_front(tokens);
            let is_lone_cell = |length: usize| {
                let is_loose_cell =
                    |token: &Token| matches!(token.mention, Mention::Cell(_)) && token.joint == Joint::Open;
                tokens.get(length).is_some_and(is_loose_cell)
                    && !tokens.get(length + 1).is_some_and(Token::is_bound)
            };
            // A cell with no sign on either side goes with the cells before it, unless it can start an order of its own.
            let is_complete = |(order, length): &&(Order, usize)| {
                order.path().is_some()
                    && matches!(tokens[0].mention, Mention::Cell(_))
                    && *length > 1
                    && !(is_single_order && is_lone_cell(*length))
            };
            let &(order, length) = choices.iter().find(is_complete).or(choices.last())?;
            orders.push(order);
            tokens = &tokens[length..];
        }
        Some(orders)
    }

    fn allows_several_orders(&self) -> bool {
        self.orders().last().is_some_and(|order| {
            let mut next = self.clone();
            next.give(order, &mut Story::unheard());
            next.is_open(false)
        })
    }
}
