groups:
  - name: footfall-server
    rules:
      - alert: FootfallDown
        expr: up{job="footfall"} == 0 or absent(up{job="footfall"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Prometheus cannot scrape the server.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalldown

      - alert: FootfallNotReady
        expr: footfall_ready == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The server stays unready.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnotready

      - alert: FootfallRestarting
        expr: changes(process_start_time_seconds{job="footfall"}[15m]) > 2
        labels: {severity: warning}
        annotations:
          summary: The server has started three times in 15 minutes.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallrestarting

      - alert: FootfallSlowTicks
        expr: histogram_quantile(0.99, rate(footfall_tick_duration_seconds_bucket[5m])) > 0.016
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of ticks take longer than 16 ms.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallslowticks

      - alert: FootfallOverruns
        expr: rate(footfall_overruns_total[5m]) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Hosted worlds are running slow.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalloverruns

      - alert: FootfallFailedTicks
        expr: increase(footfall_failed_ticks_total[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: A hosted world refuses its own ticks.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallfailedticks

  - name: footfall-callers
    rules:
      - alert: FootfallInternalErrors
        # A series for these codes begins with its first error, in which increase() sees no rise.
        expr: |
          sum without (method, code) (
            increase(footfall_rpcs_total{code=~"INTERNAL|UNKNOWN"}[5m]) > 0
            or (footfall_rpcs_total{code=~"INTERNAL|UNKNOWN"} unless footfall_rpcs_total offset 5m)
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: Calls fail through the server's own fault.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallinternalerrors

      - alert: FootfallCallersRefused
        expr: |
          sum without (method, code) (
            rate(footfall_rpcs_total{code=~"UNAUTHENTICATED|PERMISSION_DENIED"}[5m])
          ) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Calls keep coming with bad tokens.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallcallersrefused

      - alert: FootfallLimitReached
        expr: rate(footfall_limit_refusals_total[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Callers keep being refused by --{{ $labels.limit }}.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalllimitreached

      - alert: FootfallDroppedFrames
        expr: |
          rate(footfall_dropped_frames_total[5m])
            / (rate(footfall_frames_total[5m]) + rate(footfall_dropped_frames_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Watchers miss over 5% of frames.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalldroppedframes

      - alert: FootfallMissedEvents
        expr: rate(footfall_missed_events_total[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Watchers keep losing events.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallmissedevents

  - name: footfall-store
    rules:
      - alert: FootfallStoreFailing
        expr: increase(footfall_store_failures_total[2m]) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: The server cannot write to its store.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallstorefailing

      - alert: FootfallStoreBehind
        expr: time() - footfall_store_success_timestamp_seconds > 60 and footfall_store_open == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A crash would lose over a minute of the worlds.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallstorebehind

      - alert: FootfallStoreDamaged
        expr: footfall_store_unopened_records > 0
        labels: {severity: warning}
        annotations:
          summary: Some records could not be loaded at start.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallstoredamaged

      - alert: FootfallNothingKept
        expr: footfall_worlds > 0 and footfall_store_open == 0
        for: 15m
        labels: {severity: info}
        annotations:
          summary: The server holds worlds, and has no store.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnothingkept

  - name: footfall-fleet
    rules:
      - alert: FootfallNoLease
        expr: footfall_lease_valid == 0 and footfall_fleet_nodes > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A node cannot renew its lease, so its worlds stand still.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnolease

      - alert: FootfallNoSpareNode
        expr: footfall_fleet_nodes == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A fleet has one node left.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnosparenode

      - alert: FootfallNodeLost
        expr: increase(footfall_takeovers_total{cause="failure"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Worlds were taken over from a node that did not drain.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnodelost

      - alert: FootfallLeasesLost
        expr: increase(footfall_lost_leases_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A running node has lost worlds to another.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallleaseslost

  - name: footfall-motion
    rules:
      - alert: FootfallFeetSlide
        expr: histogram_quantile(0.9, rate(footfall_foot_slide_meters_bucket[5m])) > 0.02
        for: 10m
        labels: {severity: info}
        annotations:
          summary: Over 10% of planted feet slide more than 2 cm.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallfeetslide

      - alert: FootfallIkMisses
        expr: rate(footfall_ik_misses_total[5m]) / rate(footfall_poses_total[5m]) > 0.1
        for: 10m
        labels: {severity: info}
        annotations:
          summary: In over 10% of poses a leg cannot reach its foothold.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallikmisses

      - alert: FootfallGuessedGround
        expr: rate(footfall_guessed_steps_total[5m]) / rate(footfall_steps_total[5m]) > 0.1
        for: 10m
        labels: {severity: info}
        annotations:
          summary: Over 10% of steps land on guessed ground.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallguessedground

      - alert: FootfallLateSamples
        expr: histogram_quantile(0.9, rate(footfall_sample_lateness_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: info}
        annotations:
          summary: Over 10% of probes wait more than 250 ms for their answers.
          runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalllatesamples
