"""The words of services' errors, which give nothing away even if a repository has them too."""

_GRAMMAR = """
    a about above after again all already an and any are as at be because been before below between
    both but by can cannot could did do does don due during each either empty for from had has have
    if in into is isn it its last later least less long low many may more most much must need needed
    needs new no non none not now of on one only or other our out over per please s same see should
    so some such t than that the their then there these this to too try under until up us use used
    using was we were when which while will with within without would you your
"""
_ERRORS = """
    accept accepted access accessible account action address admin allow allowed allowlist api app
    argument assistant authenticate authentication authorization authorized available bad balance
    billing block blocked blocks body bytes cache call capacity certificate check client closed code
    config configured connect connection console contact content contents context control create
    credential credentials credit credits daily data day deleted denied deployment deprecated detail
    details disabled docs effort enable enabled end endpoint enforcement errno error errors event
    exceed exceeded exceeds exception exhausted exist expected expired extra failed failure field
    filter filtering forbidden format found gateway given go got granted header headers host http
    https id identifier image images increase inference input inputs installation integration
    internal invalid invoke ip issue issues json key known large length level limit limits line list
    max maximum member message messages metadata method min minimum minute missing model models name
    near network number object operation organization output overloaded parameter parse payload
    perform permission permissions permitted plan plans policy process profile project prompt
    provided provider proxy pull purchase quota rate reached read reason received reduce refused
    region rejected repositories repository request requested requests require required requires
    reset resource response result retry role saml schema secondary seconds security server service
    signature size spend ssl status stream string support supported suspended system temporarily
    text thinking throttling throughput time timed timeout token tokens tool tools type unable
    unauthorized unavailable unexpected unknown unsupported upgrade upstream url usage user valid
    validation value verify version wait workspace write
"""
_NAMES = """
    anthropic aws azure bedrock claude foundry github google haiku opus sonnet vertex
    redacted secret withheld
"""
COMMON_WORDS = frozenset(f"{_GRAMMAR} {_ERRORS} {_NAMES}".split())
