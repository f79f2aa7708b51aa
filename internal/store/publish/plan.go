package publish

// A Plan is a change to one report's part of the feed.
type Plan struct {
	// Remove and Supersede list rows by when they were added.
	Remove, Supersede []int64
	// Revoke and then Serve are added to the feed, in order.
	Revoke, Serve []Object
	// Withdrawn has the level of each revoked indicator, by its Pattern.
	Withdrawn map[string]int
}

// Update plans how the rows that are held of a report, in their order, come to say what a snapshot says.
// Without a snapshot it retracts the report. New versions are dated now.
func Update(held, snapshot []Object, now int64) (plan Plan, err error) {
	plan.Withdrawn = map[string]int{}
	current, wanted := map[string]Object{}, map[string]bool{}
	for _, o := range held {
		if o.Standing == Live || o.Standing == Shared {
			current[o.ID] = o
		}
	}
	served := map[string]bool{}
	for _, o := range snapshot {
		wanted[o.ID] = true
		if err := plan.offer(o, current[o.ID], served, now); err != nil {
			return plan, err
		}
	}
	for _, o := range held {
		switch gone := !wanted[o.ID]; {
		case o.Standing == Shared && gone, o.Standing == Repeated && (gone || served[o.ID]):
			plan.Remove = append(plan.Remove, o.Added)
		case o.Standing == Live && gone:
			p, err := o.properties()
			if err != nil {
				return plan, err
			}
			plan.Supersede = append(plan.Supersede, o.Added)
			plan.revoke(o, p, now)
		}
	}
	return plan, nil
}

// offer serves an object unless the feed has it as old, and notes that in served.
func (plan *Plan) offer(o, old Object, served map[string]bool, now int64) error {
	p, err := o.properties()
	if err != nil {
		return err
	}
	known, own := old.ID != "", o.Standing == Live
	var before properties
	if known && own {
		if before, err = old.properties(); err != nil {
			return err
		}
		p["created"], p["modified"] = before["created"], before["modified"]
	}
	if o.lifetime > 0 {
		p.keepValid(o.lifetime, now, before.time("valid_until"))
	}
	if before != nil {
		o = o.with(p)
	}
	same := o.Body == old.Body && o.Level == old.Level && o.Blockable == old.Blockable
	switch {
	case same && !p.names(served):
		return nil
	case same, known && !own:
		// It moves behind what it names, or a new reader would meet it first.
		plan.Remove = append(plan.Remove, old.Added)
	case own:
		if known {
			plan.Supersede = append(plan.Supersede, old.Added)
		}
		p.modify(now, old.Version)
		o = o.with(p)
	}
	plan.Serve, served[o.ID] = append(plan.Serve, o), true
	return nil
}

// revoke serves an object's last version, with some properties.
func (plan *Plan) revoke(o Object, p properties, now int64) {
	p.set("revoked", true)
	p.expire(now)
	p.stopDetection()
	p.modify(now, o.Version)
	o.Standing = Revoked
	plan.Revoke = append(plan.Revoke, o.with(p))
	if o.Pattern != "" {
		plan.Withdrawn[o.Pattern] = o.Level
	}
}
