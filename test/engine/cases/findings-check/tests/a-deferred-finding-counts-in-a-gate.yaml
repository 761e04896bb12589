flow: later
expect: { status: waiting, waiting: { settle: verdict }, findings: A slow page }
