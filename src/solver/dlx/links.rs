//! Knuth's dancing links: a sparse matrix of items and options, from which removals are undone in reverse order.

use std::ops::Range;

/// Something to be covered. Items count from 1.
pub(super) type Item = usize;

/// One item of one option. Nodes below the first option's are the heads of the items' lists.
pub(super) type Node = usize;

#[derive(Clone, Copy)]
struct Link {
    up: u32,
    down: u32,
    item: u32,
    option: u32,
}

#[derive(Clone, Copy)]
struct Head {
    left: u32,
    right: u32,
    options: u32,
}

/// An exact cover problem: choose options that cover each required item once, and each other item at most once.
#[derive(Default)]
pub(super) struct Links {
    /// Head 0 closes the ring of required items that are still uncovered.
    heads: Vec<Head>,
    links: Vec<Link>,
    /// The nodes of each option.
    options: Vec<Range<u32>>,
}

impl Links {
    pub(super) fn clear(&mut self) {
        self.heads.clear();
        self.links.clear();
        self.options.clear();
        self.add_items(1, false);
    }

    /// Adds items and gives the first. All items come before any option.
    pub(super) fn add_items(&mut self, count: usize, are_required: bool) -> Item {
        let first = self.heads.len();
        for item in first as u32..(first + count) as u32 {
            let mut head = Head { left: item, right: item, options: 0 };
            if are_required {
                (head.left, head.right) = (self.heads[0].left, 0);
                self.heads[0].left = item;
                self.heads[head.left as usize].right = item;
            }
            self.heads.push(head);
            self.links.push(Link { up: item, down: item, item, option: u32::MAX });
        }
        first
    }

    /// Adds an option that covers these items. Options count from 0 in the order added.
    pub(super) fn add_option(&mut self, items: impl IntoIterator<Item = Item>) {
        let (first, option) = (self.links.len() as u32, self.options.len() as u32);
        for item in items {
            let (node, up) = (self.links.len() as u32, self.links[item].up);
            self.links.push(Link { up, down: item as u32, item: item as u32, option });
            self.links[up as usize].down = node;
            self.links[item].up = node;
            self.heads[item].options += 1;
        }
        self.options.push(first..self.links.len() as u32);
    }

    /// The uncovered required item with the fewest options, or `None` if all are covered.
    pub(super) fn tightest_item(&self) -> Option<Item> {
        let (mut tightest, mut fewest) = (None, u32::MAX);
        let mut item = self.heads[0].right as Item;
        while item != 0 && fewest > 1 {
            if self.heads[item].options < fewest {
                (tightest, fewest) = (Some(item), self.heads[item].options);
            }
            item = self.heads[item].right as Item;
        }
        tightest
    }

    /// The node after this one in its item's list, which starts at the item itself.
    pub(super) fn below(&self, node: Node) -> Option<Node> {
        Some(self.links[node].down as Node).filter(|&next| next >= self.heads.len())
    }

    fn above(&self, node: Node) -> Option<Node> {
        Some(self.links[node].up as Node).filter(|&next| next >= self.heads.len())
    }

    pub(super) fn option_of(&self, node: Node) -> usize {
        self.links[node].option as usize
    }

    /// The other nodes of a node's option.
    fn siblings(&self, node: Node) -> impl DoubleEndedIterator<Item = Node> + use<> {
        let Range { start, end } = self.options[self.option_of(node)];
        (start as Node..end as Node).filter(move |&sibling| sibling != node)
    }

    /// Covers the other items of a node's option.
    pub(super) fn choose(&mut self, node: Node) {
        self.siblings(node).for_each(|sibling| self.cover(self.links[sibling].item as Item));
    }

    pub(super) fn unchoose(&mut self, node: Node) {
        self.siblings(node).rev().for_each(|sibling| self.uncover(self.links[sibling].item as Item));
    }

    /// Takes an item out of the ring, and its options out of every other item's list.
    pub(super) fn cover(&mut self, item: Item) {
        let Head { left, right, .. } = self.heads[item];
        self.heads[left as usize].right = right;
        self.heads[right as usize].left = left;
        let mut node = item;
        while let Some(next) = self.below(node) {
            node = next;
            for sibling in self.siblings(node) {
                let Link { up, down, item, .. } = self.links[sibling];
                self.links[up as usize].down = down;
                self.links[down as usize].up = up;
                self.heads[item as usize].options -= 1;
            }
        }
    }

    /// Undoes the latest [`cover`](Self::cover). Removed nodes still know their neighbours.
    pub(super) fn uncover(&mut self, item: Item) {
        let mut node = item;
        while let Some(next) = self.above(node) {
            node = next;
            for sibling in self.siblings(node) {
                let Link { up, down, item, .. } = self.links[sibling];
                self.links[up as usize].down = sibling as u32;
                self.links[down as usize].up = sibling as u32;
                self.heads[item as usize].options += 1;
            }
        }
        let Head { left, right, .. } = self.heads[item];
        self.heads[left as usize].right = item as u32;
        self.heads[right as usize].left = item as u32;
    }
}
