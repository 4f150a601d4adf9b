# For `promtool test rules`. A sample is a minute. Each fault is there at 20m, and is gone at 40m.
rule_files: [../../deploy/prometheus/footfall-alerts.yml]
evaluation_interval: 1m

tests:
  - name: a server is away
    interval: 1m
    input_series:
      - {series: 'up{job="footfall"}', values: 0x20 1x25}
      - {series: 'up{job="other"}', values: 0x46}
    alert_rule_test:
      - alertname: FootfallDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, job: footfall}
            exp_annotations:
              summary: Prometheus cannot scrape the server.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalldown
      - {alertname: FootfallDown, eval_time: 40m, exp_alerts: []}

  - name: there is no target
    interval: 1m
    input_series:
      - {series: 'up{job="footfall"}', values: _x21 1x25}
    alert_rule_test:
      - alertname: FootfallDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, job: footfall}
            exp_annotations:
              summary: Prometheus cannot scrape the server.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalldown
      - {alertname: FootfallDown, eval_time: 40m, exp_alerts: []}

  - name: unready for long, and later for a short restart
    interval: 1m
    input_series:
      - {series: footfall_ready, values: 0x20 1x16 0x3}
    alert_rule_test:
      - alertname: FootfallNotReady
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The server stays unready.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnotready
      - {alertname: FootfallNotReady, eval_time: 40m, exp_alerts: []}

  - name: three restarts, and later one
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="footfall"}', values: 1x15 2 3 4x19 5x5}
      - {series: 'process_start_time_seconds{job="other"}', values: 0+1x46}
    alert_rule_test:
      - alertname: FootfallRestarting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: footfall}
            exp_annotations:
              summary: The server has started three times in 15 minutes.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallrestarting
      - {alertname: FootfallRestarting, eval_time: 40m, exp_alerts: []}

  - name: 2% of ticks are slow, and then none
    interval: 1m
    input_series:
      - {series: 'footfall_tick_duration_seconds_bucket{le="0.016"}', values: 0+98x20 2060+100x25}
      - {series: 'footfall_tick_duration_seconds_bucket{le="0.033"}', values: 0+100x46}
      - {series: 'footfall_tick_duration_seconds_bucket{le="+Inf"}', values: 0+100x46}
    alert_rule_test:
      - alertname: FootfallSlowTicks
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 1% of ticks take longer than 16 ms.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallslowticks
      - {alertname: FootfallSlowTicks, eval_time: 40m, exp_alerts: []}

  - name: two a second, and then one in two seconds
    interval: 1m
    input_series:
      - {series: footfall_overruns_total, values: 0+120x20 2430+30x25}
    alert_rule_test:
      - alertname: FootfallOverruns
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Hosted worlds are running slow.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalloverruns
      - {alertname: FootfallOverruns, eval_time: 40m, exp_alerts: []}

  - name: one fails
    interval: 1m
    input_series:
      - {series: footfall_failed_ticks_total, values: 0x18 1x27}
    alert_rule_test:
      - alertname: FootfallFailedTicks
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A hosted world refuses its own ticks.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallfailedticks
      - {alertname: FootfallFailedTicks, eval_time: 40m, exp_alerts: []}

  - name: the first ever, among callers' own mistakes
    interval: 1m
    input_series:
      - {series: 'footfall_rpcs_total{method="Tick",code="INTERNAL"}', values: _x19 1x27}
      - {series: 'footfall_rpcs_total{method="Tick",code="INVALID_ARGUMENT"}', values: 0+60x46}
    alert_rule_test:
      - alertname: FootfallInternalErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Calls fail through the server's own fault.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallinternalerrors
      - {alertname: FootfallInternalErrors, eval_time: 40m, exp_alerts: []}

  - name: a later one
    interval: 1m
    input_series:
      - {series: 'footfall_rpcs_total{method="Tick",code="UNKNOWN"}', values: 1x18 2x27}
    alert_rule_test:
      - alertname: FootfallInternalErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Calls fail through the server's own fault.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallinternalerrors
      - {alertname: FootfallInternalErrors, eval_time: 40m, exp_alerts: []}

  - name: refusals add up over methods and codes
    interval: 1m
    input_series:
      - {series: 'footfall_rpcs_total{method="Watch",code="UNAUTHENTICATED"}', values: 0+40x20 810+10x25}
      - {series: 'footfall_rpcs_total{method="Play",code="PERMISSION_DENIED"}', values: 0+40x20 810+10x25}
      - {series: 'footfall_rpcs_total{method="Tick",code="OK"}', values: 0+600x46}
    alert_rule_test:
      - alertname: FootfallCallersRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Calls keep coming with bad tokens.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallcallersrefused
      - {alertname: FootfallCallersRefused, eval_time: 40m, exp_alerts: []}

  - name: one limit again and again, and another once
    interval: 1m
    input_series:
      - {series: 'footfall_limit_refusals_total{limit="max-worlds"}', values: 0+1x20 20x25}
      - {series: 'footfall_limit_refusals_total{limit="max-rigs"}', values: 0x17 1x28}
    alert_rule_test:
      - alertname: FootfallLimitReached
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, limit: max-worlds}
            exp_annotations:
              summary: Callers keep being refused by --max-worlds.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalllimitreached
      - {alertname: FootfallLimitReached, eval_time: 40m, exp_alerts: []}

  - name: 6%, and then 4%
    interval: 1m
    input_series:
      - {series: footfall_frames_total, values: 0+94x20 1976+96x25}
      - {series: footfall_dropped_frames_total, values: 0+6x20 124+4x25}
    alert_rule_test:
      - alertname: FootfallDroppedFrames
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Watchers miss over 5% of frames.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalldroppedframes
      - {alertname: FootfallDroppedFrames, eval_time: 40m, exp_alerts: []}

  - name: steadily, and then no more
    interval: 1m
    input_series:
      - {series: footfall_missed_events_total, values: 0+5x20 100x25}
    alert_rule_test:
      - alertname: FootfallMissedEvents
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Watchers keep losing events.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallmissedevents
      - {alertname: FootfallMissedEvents, eval_time: 40m, exp_alerts: []}

  - name: every round fails, and later only one
    interval: 1m
    input_series:
      - {series: footfall_store_failures_total, values: 0+30x20 600x18 601x5}
    alert_rule_test:
      - alertname: FootfallStoreFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The server cannot write to its store.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallstorefailing
      - {alertname: FootfallStoreFailing, eval_time: 40m, exp_alerts: []}

  - name: a store stalls and catches up, beside a server that has none
    interval: 1m
    input_series:
      - {series: 'footfall_store_success_timestamp_seconds{instance="a"}', values: 0x20 1258+60x25}
      - {series: 'footfall_store_open{instance="a"}', values: 1x46}
      - {series: 'footfall_store_success_timestamp_seconds{instance="b"}', values: 0x46}
      - {series: 'footfall_store_open{instance="b"}', values: 0x46}
    alert_rule_test:
      - alertname: FootfallStoreBehind
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: A crash would lose over a minute of the worlds.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallstorebehind
      - {alertname: FootfallStoreBehind, eval_time: 40m, exp_alerts: []}

  - name: until a clean start
    interval: 1m
    input_series:
      - {series: footfall_store_unopened_records, values: 1x20 0x25}
    alert_rule_test:
      - alertname: FootfallStoreDamaged
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Some records could not be loaded at start.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallstoredamaged
      - {alertname: FootfallStoreDamaged, eval_time: 40m, exp_alerts: []}

  - name: until it has a store, beside a server that has no worlds
    interval: 1m
    input_series:
      - {series: 'footfall_worlds{instance="a"}', values: 3x46}
      - {series: 'footfall_store_open{instance="a"}', values: 0x20 1x25}
      - {series: 'footfall_worlds{instance="b"}', values: 0x46}
      - {series: 'footfall_store_open{instance="b"}', values: 0x46}
    alert_rule_test:
      - alertname: FootfallNothingKept
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info, instance: a}
            exp_annotations:
              summary: The server holds worlds, and has no store.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnothingkept
      - {alertname: FootfallNothingKept, eval_time: 40m, exp_alerts: []}

  - name: 12%, and then 8%
    interval: 1m
    input_series:
      - {series: 'footfall_foot_slide_meters_bucket{le="0.02"}', values: 0+88x20 1852+92x25}
      - {series: 'footfall_foot_slide_meters_bucket{le="0.05"}', values: 0+100x46}
      - {series: 'footfall_foot_slide_meters_bucket{le="+Inf"}', values: 0+100x46}
    alert_rule_test:
      - alertname: FootfallFeetSlide
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: Over 10% of planted feet slide more than 2 cm.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallfeetslide
      - {alertname: FootfallFeetSlide, eval_time: 40m, exp_alerts: []}

  - name: 12%, and then 8%
    interval: 1m
    input_series:
      - {series: footfall_ik_misses_total, values: 0+12x20 248+8x25}
      - {series: footfall_poses_total, values: 0+100x46}
    alert_rule_test:
      - alertname: FootfallIkMisses
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: In over 10% of poses a leg cannot reach its foothold.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallikmisses
      - {alertname: FootfallIkMisses, eval_time: 40m, exp_alerts: []}

  - name: 12%, and then nothing walks
    interval: 1m
    input_series:
      - {series: footfall_guessed_steps_total, values: 0+12x20 240x25}
      - {series: footfall_steps_total, values: 0+100x20 2000x25}
    alert_rule_test:
      - alertname: FootfallGuessedGround
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: Over 10% of steps land on guessed ground.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallguessedground
      - {alertname: FootfallGuessedGround, eval_time: 40m, exp_alerts: []}

  - name: 12%, and then 8%
    interval: 1m
    input_series:
      - {series: 'footfall_sample_lateness_seconds_bucket{le="0.25"}', values: 0+88x20 1852+92x25}
      - {series: 'footfall_sample_lateness_seconds_bucket{le="0.5"}', values: 0+100x46}
      - {series: 'footfall_sample_lateness_seconds_bucket{le="+Inf"}', values: 0+100x46}
    alert_rule_test:
      - alertname: FootfallLateSamples
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: Over 10% of probes wait more than 250 ms for their answers.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfalllatesamples
      - {alertname: FootfallLateSamples, eval_time: 40m, exp_alerts: []}

  - name: until Redis is back, beside a server that is alone
    interval: 1m
    input_series:
      - {series: 'footfall_lease_valid{instance="a"}', values: 0x20 1x25}
      - {series: 'footfall_fleet_nodes{instance="a"}', values: 3x46}
      - {series: 'footfall_lease_valid{instance="b"}', values: 0x46}
      - {series: 'footfall_fleet_nodes{instance="b"}', values: 0x46}
    alert_rule_test:
      - alertname: FootfallNoLease
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: A node cannot renew its lease, so its worlds stand still.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnolease
      - {alertname: FootfallNoLease, eval_time: 40m, exp_alerts: []}

  - name: until a second node joins, beside a server that is alone
    interval: 1m
    input_series:
      - {series: 'footfall_fleet_nodes{instance="a"}', values: 1x20 2x25}
      - {series: 'footfall_fleet_nodes{instance="b"}', values: 0x46}
    alert_rule_test:
      - alertname: FootfallNoSpareNode
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A fleet has one node left.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnosparenode
      - {alertname: FootfallNoSpareNode, eval_time: 40m, exp_alerts: []}

  - name: one failure, among handovers
    interval: 1m
    input_series:
      - {series: 'footfall_takeovers_total{cause="failure"}', values: 0x15 4x30}
      - {series: 'footfall_takeovers_total{cause="handover"}', values: 0+5x46}
    alert_rule_test:
      - alertname: FootfallNodeLost
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, cause: failure}
            exp_annotations:
              summary: Worlds were taken over from a node that did not drain.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallnodelost
      - {alertname: FootfallNodeLost, eval_time: 40m, exp_alerts: []}

  - name: one stall
    interval: 1m
    input_series:
      - {series: 'footfall_lost_leases_total', values: 0x15 4x30}
    alert_rule_test:
      - alertname: FootfallLeasesLost
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A running node has lost worlds to another.
              runbook_url: file:///usr/share/doc/footfall/docs/runbook.md#footfallleaseslost
      - {alertname: FootfallLeasesLost, eval_time: 40m, exp_alerts: []}
