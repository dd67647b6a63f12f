use crate::order::sort_by;
use crate::pool::List;
use crate::report::Hit;

/// Puts hits in the order of time, and keeps the first for each body or cell.
pub(crate) fn first_of_each(hits: &mut List<Hit>) {
    let sooner = |a: &Hit, b: &Hit| a.time.total_cmp(&b.time).then(b.inside.cmp(&a.inside));
    // The normal settles ties between parts of one body, which an index may offer in any order.
    let facing = |hit: &Hit| [hit.normal.x, hit.normal.y, hit.point.x, hit.point.y].map(f64::to_bits);
    sort_by(hits, |a, b| (a.body, a.cell).cmp(&(b.body, b.cell)).then(sooner(a, b)).then(facing(a).cmp(&facing(b))));
    hits.items.dedup_by_key(|hit| (hit.body, hit.cell));
    sort_by(hits, sooner);
}
