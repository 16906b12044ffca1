// Drops a heavy ball onto a floor when play starts, and asks what lies below it.
// Gravity and the time step are in ProjectSettings/Physics and ProjectSettings/Time, which `edit` can set.
var floor = GameObject.CreatePrimitive(PrimitiveType.Plane);
Undo.RegisterCreatedObjectUndo(floor, "Create floor");

var ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
ball.transform.position = new Vector3(3, 5, 0);
var body = ball.AddComponent<Rigidbody>();
body.mass = 10;
body.constraints = RigidbodyConstraints.FreezeRotation;
// Keeps a fast body from passing through thin colliders.
body.collisionDetectionMode = CollisionDetectionMode.ContinuousDynamic;
Undo.RegisterCreatedObjectUndo(ball, "Create ball");

// Queries do not see a moved transform until the next physics step, or this call.
Physics.SyncTransforms();
return Physics.Raycast(ball.transform.position, Vector3.down, out var hit) ? new { hit.collider, hit.point, hit.distance } : null;
